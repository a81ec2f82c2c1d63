//! A rule's example as the files of a small project.

use super::syntax::Example;

pub const DOCUMENT: &str = "index.rst";
const SOURCE: &str = "source.py";

impl Example {
    /// Each file's path and text.
    pub fn project(&self) -> Vec<(String, String)> {
        let mut files = Vec::new();
        if self.files.get(DOCUMENT).is_none() {
            files.push((
                DOCUMENT.to_owned(),
                self.document(self.rst.as_deref().or(self.body.as_deref()).unwrap_or_default()),
            ));
        }
        files.extend(self.source.clone().map(|code| (self.cited_path().to_owned(), code)));
        files.extend(self.files.0.iter().cloned());
        files
    }

    /// The document, with `text` as its `rst` or its `body`.
    pub fn document(&self, text: &str) -> String {
        if self.rst.is_some() {
            return text.to_owned();
        }
        let unless_given = |name, value| self.options.get(name).is_none().then(|| format!(":{name}: {value}\n"));
        let given = self
            .options
            .0
            .iter()
            .map(|(name, value)| format!(":{name}: {}", value.0.join(", ")).trim_end().to_owned() + "\n");
        let options: String = (unless_given("id", "REQ_EXAMPLE").into_iter())
            .chain(given)
            .chain(self.source.as_ref().and_then(|_| unless_given("source_doc", self.cited_path())))
            .collect();
        let block = textwrap::indent(format!("{options}\n{text}").trim_end(), "   ");
        format!(
            ".. {}:: {}\n{block}\n",
            self.need_type.as_deref().unwrap_or("req"),
            self.title.as_deref().unwrap_or("Example")
        )
    }

    pub fn cited_path(&self) -> &str {
        self.source_path.as_deref().unwrap_or(SOURCE)
    }
}
