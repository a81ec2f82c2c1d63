//! Syntax errors in code blocks of Python, JSON, TOML and YAML.

use super::{RefFault, RefFaultKind, names};
use crate::code::python;
use crate::document::{NodeId, NodeKind, Tree};
use crate::text::Span;

pub fn faults(tree: &Tree) -> Vec<RefFault> {
    let is_code = |&it: &NodeId| matches!(tree.name(it), "code-block" | "code" | "sourcecode");
    // `:force:` says that the block is known not to be valid.
    let is_meant = |&it: &NodeId| !tree.node(it).tentative && tree.option(it, "force").is_none();
    let fault = |block: NodeId| {
        let (body, code) = (tree.node(block).text, tree.text(block));
        let (offset, cause) = first_error(&tree.target(block).to_lowercase(), code)?;
        let offset = code.floor_char_boundary(offset.min(code.len().saturating_sub(1)));
        let start = code[..offset].rfind('\n').map_or(0, |at| at + 1);
        let line = code[start..].lines().next().unwrap_or_default().trim_start();
        let place =
            tree.locate(block, body.slice(if line.is_empty() { Span::default() } else { Span::of_slice(code, line) }));
        Some(RefFault::new(RefFaultKind::CodeSyntax, place, cause))
    };
    tree.of_kind(NodeKind::Directive).filter(is_code).filter(is_meant).filter_map(fault).collect()
}

/// The offset of the error, and what it is.
fn first_error(language: &str, code: &str) -> Option<(usize, String)> {
    // In Python three dots are code, and elsewhere they stand for what is left out.
    let is_abridged = code.contains('…') || (code.contains("...") && !language.starts_with("py"));
    let line_start = |line: usize| code.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    match language {
        _ if code.is_empty() || is_abridged || names::is_template(code) => None,
        // Sphinx shows such a block as a session of the interpreter.
        "python" | "python3" | "py" | "py3" if code.contains(">>>") => None,
        "python" | "python3" | "py" | "py3" => {
            Some((python::syntax_error(code)?.start as usize, "this is not valid Python".to_owned()))
        }
        "json" => {
            let error = serde_json::from_str::<serde::de::IgnoredAny>(code).err()?;
            let cause = error.to_string();
            Some((line_start(error.line()), format!("this is not valid JSON: {}", cause.split(" at line ").next()?)))
        }
        "toml" => {
            let error = toml::from_str::<toml::Table>(code).err()?;
            Some((error.span().unwrap_or_default().start, format!("this is not valid TOML: {}", error.message())))
        }
        "yaml" | "yml" => {
            let error = saphyr_parser::Parser::new_from_str(code).find_map(Result::err)?;
            Some((line_start(error.marker().line()), format!("this is not valid YAML: {}", error.info())))
        }
        _ => None,
    }
}
