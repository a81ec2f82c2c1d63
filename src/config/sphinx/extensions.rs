//! The extensions of which we know what they add to Sphinx-Needs' settings.

#[derive(Debug)]
pub struct Extension {
    pub loads_needs: bool,
    /// Need types, as directive, title and prefix.
    pub types: &'static [(&'static str, &'static str, &'static str)],
    pub fields: &'static [&'static str],
}

const NOTHING: Extension = Extension { loads_needs: false, types: &[], fields: &[] };

const NEEDS: Extension = Extension { loads_needs: true, ..NOTHING };

const CODELINKS: Extension = Extension {
    types: &[("srctrace", "Src-Trace", "ST_")],
    fields: &["project", "file", "directory", "local-url", "remote-url"],
    ..NEEDS
};

/// Besides these, all of Sphinx's own.
const WITHOUT_EFFECT: &[&str] = &[
    "furo",
    "myst_parser",
    "notfound.extension",
    "pydata_sphinx_theme",
    "recommonmark",
    "sphinx_book_theme",
    "sphinx_copybutton",
    "sphinx_data_viewer",
    "sphinx_design",
    "sphinx_favicon",
    "sphinx_inline_tabs",
    "sphinx_last_updated_by_git",
    "sphinx_reredirects",
    "sphinx_rtd_theme",
    "sphinx_simplepdf",
    "sphinx_sitemap",
    "sphinx_tabs.tabs",
    "sphinx_togglebutton",
    "sphinx_autodoc_typehints",
    "sphinxcontrib.jquery",
    "sphinxcontrib.mermaid",
    "sphinxcontrib.plantuml",
    "sphinxcontrib.spelling",
    "sphinxext.opengraph",
];

pub fn known(name: &str) -> Option<&'static Extension> {
    match name {
        "sphinx_needs" | "sphinxcontrib.needs" => Some(&NEEDS),
        "sphinx_codelinks" => Some(&CODELINKS),
        _ => (name.starts_with("sphinx.ext.") || WITHOUT_EFFECT.contains(&name)).then_some(&NOTHING),
    }
}
