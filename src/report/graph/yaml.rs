//! The graph as YAML. `serde_yaml` leaves titles such as `Off` or `2024-01-01` bare, and readers of YAML 1.1, such as
//! PyYAML, then take them for a flag or a date.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;

use crate::graph::saved::SavedGraph;

const KEYWORDS: [&str; 9] = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"];

pub fn write(out: &mut dyn Write, graph: &SavedGraph) -> io::Result<()> {
    let SavedGraph { schema_version, relations, nodes, edges, unresolved } = graph;
    writeln!(out, "schema_version: {}", scalar(schema_version))?;
    list(out, "relations", relations)?;
    list(out, "nodes", nodes)?;
    list(out, "edges", edges)?;
    list(out, "unresolved", unresolved)
}

/// Each entry is a flat object.
fn list(out: &mut dyn Write, name: &str, entries: &[impl Serialize]) -> io::Result<()> {
    writeln!(out, "{name}:{}", if entries.is_empty() { " []" } else { "" })?;
    for entry in entries {
        for (position, (key, value)) in serde_json::to_value(entry)?.as_object().into_iter().flatten().enumerate() {
            let lead = if position == 0 { '-' } else { ' ' };
            match value {
                Value::String(text) => writeln!(out, "{lead} {key}: {}", scalar(text))?,
                other => writeln!(out, "{lead} {key}: {other}")?,
            }
        }
    }
    Ok(())
}

/// Bare only where every reader takes it for text.
fn scalar(text: &str) -> String {
    let is_bare = text.starts_with(char::is_alphabetic)
        && text.chars().all(|it| it.is_alphanumeric() || " _-./:".contains(it))
        && !(text.contains(": ") || text.ends_with([' ', ':']))
        && !KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(text));
    if is_bare {
        return text.to_owned();
    }
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '\0'..='\x1f' | '\x7f'..='\u{9f}' | '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => {
                quoted += &format!("\\u{:04x}", u32::from(character));
            }
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_could_be_read_as_something_else_is_quoted() {
        for text in
            ["Off", "2024-01-01", "1_000", "", "~", "a: b", "a:", "a #b", "\"\\", "a\n\u{85}\u{2028}\x1b\u{ffff}"]
        {
            let written = scalar(text);
            assert!(written.starts_with('"'), "{written}");
            assert_eq!(serde_yaml::from_str::<Value>(&written).unwrap(), text);
        }
        assert_eq!(scalar("source:src/Öl pump.py"), "source:src/Öl pump.py");
    }
}
