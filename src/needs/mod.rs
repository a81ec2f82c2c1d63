//! Needs from trees: their IDs, options and links.

pub mod body;

use std::sync::Arc;

use crate::config::settings::Settings;
use crate::config::sphinx::SphinxConfig;
use crate::diagnostic::Problem;
use crate::rst::Document;
use crate::source::{Source, Sources};
use crate::text::{Files, Place};

use body::Body;

#[derive(Debug)]
pub struct Need {
    pub id: String,
    pub type_name: String,
    pub title: String,
    /// The whole directive.
    pub place: Place,
    /// What to underline for the need as a whole: its ID where written, else its marker.
    pub anchor: Place,
    pub body: Option<Body>,
    /// The value of `:source_doc:`.
    pub source_doc: Option<String>,
    pub citations: Vec<Citation>,
    /// The target of `ground`, which is grounded whatever it cites.
    pub targeted: bool,
}

/// One path of a `:source_doc:`, or a file whose markers implement the need.
#[derive(Debug)]
pub struct Citation {
    pub source: Arc<Source>,
    /// The `name` of `path::name`.
    pub function: Option<String>,
    pub place: Place,
}

/// The needs of one project.
#[derive(Debug, Default)]
pub struct Needs {
    /// The project's own needs, in reading order.
    pub local: Vec<Need>,
    pub notes: Vec<String>,
    pub problems: Vec<Problem>,
}

pub struct Inputs<'a> {
    pub documents: &'a [Arc<Document>],
    pub sphinx: &'a SphinxConfig,
    pub settings: &'a Settings,
    pub files: &'a Files,
    pub sources: &'a Sources,
    pub tailoring_folder: &'a str,
}

impl Needs {
    pub fn collect(_inputs: &Inputs) -> Self {
        Self::default()
    }
}
