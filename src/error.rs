//! Why a run could not start or finish.

use std::fmt;
use std::path::PathBuf;

use crate::text::Place;

/// Why creqlint could not run. Faults in the documents are no errors: they are in the report.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A path that was asked for is not there.
    #[error("{} does not exist", .0.display())]
    PathNotFound(PathBuf),

    /// There was nothing to check, which is not a clean pass.
    #[error("no reStructuredText file found in {0}")]
    NoDocuments(String),

    /// A file that the run depends on could not be read or written.
    #[error("{}: {source}", path.display())]
    #[non_exhaustive]
    Io { path: PathBuf, source: std::io::Error },

    /// A rule file, the configuration or another stored file is wrong.
    #[error("{}", .0.iter().map(Mistake::to_string).collect::<Vec<_>>().join("\n"))]
    Mistakes(Vec<Mistake>),

    /// A rule, need or schema was asked for by a name that nothing has.
    #[error("unknown {what} '{name}'{}", did_you_mean(nearest.as_deref()))]
    #[non_exhaustive]
    UnknownName { what: &'static str, name: String, nearest: Option<String> },

    /// The request is understood, but cannot be carried out.
    #[error("{reason}")]
    #[non_exhaustive]
    Refused { reason: String, help: Option<String> },
}

impl Error {
    pub(crate) fn io(path: impl Into<PathBuf>, source: std::io::Error) -> Self {
        Self::Io { path: path.into(), source }
    }

    pub(crate) fn unknown<'a>(what: &'static str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let nearest = crate::text::nearest(name, known).map(str::to_owned);
        Self::UnknownName { what, name: name.to_owned(), nearest }
    }

    pub(crate) fn refused(reason: impl Into<String>, help: impl Into<String>) -> Self {
        Self::Refused { reason: reason.into(), help: Some(help.into()) }
    }
}

pub fn did_you_mean(nearest: Option<&str>) -> String {
    nearest.map(|name| format!("; did you mean '{name}'?")).unwrap_or_default()
}

/// Something wrong at one place in a rule file, the configuration or another stored file.
#[derive(Clone, Debug)]
pub struct Mistake {
    pub(crate) place: Place,
    pub(crate) message: String,
    pub(crate) help: Option<String>,
}

impl Mistake {
    pub(crate) fn new(place: Place, message: impl Into<String>) -> Self {
        Self { place, message: message.into(), help: None }
    }

    /// From a serde message. One that lists the valid names gets the nearest of them as help.
    pub(crate) fn from_serde(place: Place, message: &str) -> Self {
        let Some((fault, valid)) = message.split_once(", expected ").filter(|(fault, _)| fault.contains("unknown "))
        else {
            return Self::new(place, message);
        };
        let wrong = fault.split('`').nth(1).unwrap_or_default();
        Self::new(place, fault.replace("unknown field", "unknown key").replace("unknown variant", "unknown value"))
            .suggesting(wrong, valid.split('`').skip(1).step_by(2))
    }

    pub(crate) fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Adds the nearest valid name as help or, when none is near, all of them.
    pub(crate) fn suggesting<'a>(self, wrong: &str, valid: impl IntoIterator<Item = &'a str>) -> Self {
        let mut valid: Vec<&str> = valid.into_iter().collect();
        valid.sort_unstable();
        valid.dedup();
        match crate::text::nearest(wrong, valid.iter().copied()) {
            Some(name) => self.with_help(format!("Did you mean `{name}`?")),
            None if valid.is_empty() => self,
            None => self.with_help(format!("Valid here: {}.", valid.join(", "))),
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let at = self.place.start();
        write!(formatter, "{}:{}:{}: {}", self.place.path(), at.line, at.column, self.message)
    }
}

impl From<Mistake> for Error {
    fn from(mistake: Mistake) -> Self {
        Self::Mistakes(vec![mistake])
    }
}
