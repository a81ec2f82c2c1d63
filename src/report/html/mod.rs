//! One self-contained page for reviewers and auditors.
//!
//! The template draws the overview. The long lists travel as JSON, and the script draws a screenful at a time,
//! which keeps the page quick at any size.

mod assets;
mod coverage;
mod data;
mod excerpt;
mod facets;
mod need;
mod overview;
mod review;

use std::io::{self, Write};

use minijinja::{Environment, Value, context};

use crate::operations::check::Checked;
use data::Data;

pub fn write(out: &mut dyn Write, checked: &Checked, strict: bool) -> io::Result<()> {
    let data = Data::new(checked);
    // Without `<`, no text can end the script element or open a comment in it.
    let json = serde_json::to_string(&data)?.replace('<', "\\u003c");
    let page = context! {
        style => Value::from_safe_string(assets::style()),
        script => Value::from_safe_string(assets::script()),
        data => Value::from_safe_string(json),
        ..overview::of(checked, &data, strict)
    };

    let mut environment = Environment::new();
    environment.add_filter("grouped", |count: u64| indicatif::HumanCount(count).to_string());
    let html = environment.render_named_str("page.html", include_str!("page.html"), page).map_err(io::Error::other)?;
    writeln!(out, "{html}")
}
