//! A rule's example as the files of a small project.

use super::syntax::Example;

const CONF: &str = "conf.py";
const SOURCE: &str = "source.py";

impl Example {
    /// Each file's path and text.
    pub fn project(&self) -> Vec<(String, String)> {
        let mut files = Vec::new();
        if self.files.get(self.document_path()).is_none() {
            let text = self.markdown.as_deref().or(self.rst.as_deref()).or(self.body.as_deref());
            files.push((self.document_path().to_owned(), self.document(text.unwrap_or_default())));
        }
        if self.markdown.is_some() && self.files.get(CONF).is_none() {
            files.push((CONF.to_owned(), "extensions = ['myst_parser', 'sphinx_needs']\n".to_owned()));
        }
        files.extend(self.source.clone().map(|code| (self.cited_path().to_owned(), code)));
        files.extend(self.files.0.iter().cloned());
        files
    }

    pub fn document_path(&self) -> &'static str {
        if self.markdown.is_some() { "index.md" } else { "index.rst" }
    }

    /// The same at the earlier revision or the review, if the example has one.
    pub fn earlier_project(&self) -> Option<Vec<(String, String)>> {
        let source = self.earlier_source.clone().or(self.source.clone());
        let files = Self { source, ..self.clone() }.project().into_iter().chain(self.earlier_files.0.iter().cloned());
        (self.reviewed || self.earlier_source.is_some() || !self.earlier_files.0.is_empty()).then(|| files.collect())
    }

    /// The document, with `text` as its `rst`, its `markdown` or its `body`.
    pub fn document(&self, text: &str) -> String {
        if self.rst.is_some() || self.markdown.is_some() {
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
