//! The page's styles and script, each joined from its files.

use regex::Regex;

const STYLES: [&str; 6] = [
    include_str!("style/base.css"),
    include_str!("style/overview.css"),
    include_str!("style/lists.css"),
    include_str!("style/need.css"),
    include_str!("style/narrow.css"),
    include_str!("style/print.css"),
];

/// Each module comes after those that it imports.
const MODULES: [&str; 12] = [
    include_str!("script/elements.js"),
    include_str!("script/data.js"),
    include_str!("script/address.js"),
    include_str!("script/excerpts.js"),
    include_str!("script/list.js"),
    include_str!("script/findings.js"),
    include_str!("script/coverage.js"),
    include_str!("script/axes.js"),
    include_str!("script/matrix.js"),
    include_str!("script/links.js"),
    include_str!("script/need.js"),
    include_str!("script/main.js"),
];

pub fn style() -> String {
    STYLES.concat()
}

/// The files are modules so that they can be checked one by one. A page that loads nothing needs them as one, in
/// which all their top-level names must differ.
pub fn script() -> String {
    let module_syntax = Regex::new(r"(?m)^import [^;]*;\n|^export ").expect("it is a fixed pattern");
    module_syntax.replace_all(&MODULES.concat(), "").into_owned()
}
