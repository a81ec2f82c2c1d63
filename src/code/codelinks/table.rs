//! The `[codelinks]` table.

use std::collections::BTreeMap;

use ignore::overrides::{Override, OverrideBuilder};
use serde::Deserialize;

use super::multiline::BlockStyle;
use super::oneline::CommentStyle;
use crate::files::Files;

/// What is left out of a TypeScript project that has no `exclude`.
const BUILT_SCRIPTS: [&str; 5] = ["**/node_modules/**", "**/dist/**", "**/build/**", "**/out/**", "**/coverage/**"];

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct CodelinksTable {
    pub projects: BTreeMap<String, CodelinksProject>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct CodelinksProject {
    pub source_discover: SourceDiscovery,
    pub analyse: Analysis,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct SourceDiscovery {
    src_dir: String,
    include: Vec<String>,
    exclude: Option<Vec<String>>,
    comment_type: Option<String>,
    pub gitignore: Option<bool>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Analysis {
    /// `src-trace` reads these needs whatever this says.
    pub get_oneline_needs: Option<bool>,
    pub get_multiline_needs: bool,
    get_need_id_refs: Option<bool>,
    pub oneline_comment_style: CommentStyle,
    pub multiline_needs: BlockStyle,
    pub need_id_refs: ReferenceStyle,
}

#[derive(Deserialize)]
#[serde(default)]
pub struct ReferenceStyle {
    pub markers: Vec<String>,
}

impl Default for ReferenceStyle {
    fn default() -> Self {
        Self { markers: vec!["@need-ids:".to_owned()] }
    }
}

impl Analysis {
    pub fn markers(&self) -> &[String] {
        if self.get_need_id_refs == Some(false) { &[] } else { &self.need_id_refs.markers }
    }
}

impl SourceDiscovery {
    pub fn root(&self, files: &Files, folder: &str) -> String {
        files.join(folder, &self.src_dir)
    }

    fn comment_type(&self) -> &str {
        self.comment_type.as_deref().unwrap_or("cpp")
    }

    pub fn line_opener(&self) -> &'static str {
        if matches!(self.comment_type(), "python" | "yaml" | "bash") { "#" } else { "//" }
    }

    pub fn globs(&self) -> Result<Override, ignore::Error> {
        let by_default =
            BUILT_SCRIPTS.iter().copied().filter(|_| self.exclude.is_none() && self.comment_type() == "ts");
        let excluded = self.exclude.iter().flatten().map(String::as_str).chain(by_default);
        let mut globs = OverrideBuilder::new(".");
        for glob in self.include.iter().cloned().chain(excluded.map(|glob| format!("!{glob}"))) {
            globs.add(&glob)?;
        }
        globs.build()
    }

    pub fn takes(&self, extension: &str) -> bool {
        let extensions = match self.comment_type() {
            "cpp" => "c ci cpp cc cxx h hpp hxx hh ihl",
            "python" => "py",
            "rust" => "rs",
            "ts" => "ts tsx mts cts js jsx mjs cjs",
            "yaml" => "yml yaml",
            "jsonc" => "jsonc json",
            "bash" => "sh bash zsh ksh",
            named_after_its_extension => named_after_its_extension,
        };
        extensions.split(' ').any(|it| it.eq_ignore_ascii_case(extension))
    }
}
