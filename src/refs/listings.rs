//! The options of `literalinclude` that pick a part of the file. Each works on what the one before it has left.

use super::{CrossReference, Page, Supplier, TargetKind, TargetStatus};
use crate::code::python;
use crate::config::sphinx::SphinxConfig;
use crate::document::NodeId;
use crate::files::{Encoding, Files};
use crate::text::{TextFile, nearest};

/// In the order in which Sphinx applies them.
const OPTIONS: [&str; 7] = ["pyobject", "start-at", "start-after", "end-at", "end-before", "lines", "emphasize-lines"];

/// One reference for each option, up to the first that fails.
pub fn parts(page: &Page, listing: NodeId, path: &str, sphinx: &SphinxConfig, files: &Files) -> Vec<CrossReference> {
    let tree = page.tree;
    let value = |name| tree.option(listing, name).map(|it| tree.text(it));
    let given = OPTIONS.into_iter().filter_map(|name| Some((name, tree.option(listing, name)?)));
    let given = Vec::from_iter(given.filter(|&(_, option)| !tree.text(option).is_empty()));
    if given.is_empty() || value("diff").is_some() {
        return Vec::new();
    }
    let encoding = value("encoding").map_or(Some(sphinx.sources.encoding), Encoding::named);
    let file = encoding.and_then(|it| files.read_as(path, it).ok());
    let mut lines: Vec<&str> = file.iter().flat_map(|it| it.text.lines()).collect();
    let added = ["prepend", "append"].into_iter().filter(|it| value(it).is_some()).count();
    let mut parts = Vec::new();
    for (name, option) in given {
        let wanted = tree.text(option);
        let picked = match (&file, name) {
            (None, _) => Err(TargetStatus::Unverified(Supplier::Unread)),
            _ if super::names::is_template(wanted) => Err(TargetStatus::Unverified(Supplier::Template)),
            (Some(file), "pyobject") => {
                object_lines(file, wanted).map(|(from, to)| lines[from..to.min(lines.len())].to_vec())
            }
            (_, "lines") => numbered(wanted, lines.len()).map(|all| all.into_iter().map(|at| lines[at]).collect()),
            (_, "emphasize-lines") => numbered(wanted, lines.len() + added).map(|_| Vec::new()),
            _ => cut(&lines, name, wanted),
        };
        let standing = picked.map(|picked| lines = picked).err().unwrap_or(TargetStatus::Found);
        let (place, is_found) = (tree.locate(option, tree.node(option).text), standing == TargetStatus::Found);
        parts.push(CrossReference::new(TargetKind::ListingPart, wanted, place, standing).made_by(name));
        if !is_found {
            break;
        }
    }
    parts
}

/// The lines of a class or function, counted from 0 and without the end.
fn object_lines(file: &TextFile, name: &str) -> Result<(usize, usize), TargetStatus> {
    // Lines are counted by their line feeds here.
    let has_bare_returns = file.text.split("\r\n").any(|it| it.contains('\r'));
    let definitions = python::definitions(&file.text).filter(|_| !has_bare_returns);
    let definitions = definitions.ok_or(TargetStatus::Unverified(Supplier::Unread))?;
    let Some((_, span)) = definitions.iter().rfind(|(it, _)| it == name) else {
        let known = || definitions.iter().map(|(it, _)| it.as_str());
        let moved = || known().find(|it| it.rsplit('.').next() == name.rsplit('.').next());
        return Err(TargetStatus::unless_supplied(None, nearest(name, known()).or_else(moved)));
    };
    // To Sphinx a definition goes on to the next statement, so the comments below it are part of it.
    let (first, last) = (file.line(span.start), file.line(span.end));
    let below = Vec::from_iter(
        file.text.lines().skip(last).map(str::trim).take_while(|it| it.is_empty() || it.starts_with('#')),
    );
    Ok((first - 1, last + below.iter().rposition(|it| !it.is_empty()).map_or(0, |at| at + 1)))
}

fn cut<'a>(lines: &[&'a str], option: &str, marker: &str) -> Result<Vec<&'a str>, TargetStatus> {
    // `:end-before:` passes over the first line.
    let skipped = usize::from(option == "end-before");
    let at =
        skipped
            + lines.iter().skip(skipped).position(|line| line.contains(marker)).ok_or_else(|| {
                TargetStatus::unless_supplied(None, nearest(marker, lines.iter().map(|it| it.trim())))
            })?;
    let kept = match option {
        "start-at" => &lines[at..],
        "start-after" => &lines[at + 1..],
        "end-at" => &lines[..=at],
        _ => &lines[..at],
    };
    Ok(kept.to_vec())
}

/// The positions of the lines that a list such as `1,3-5,9-` names, if all of them are there.
fn numbered(list: &str, count: usize) -> Result<Vec<usize>, TargetStatus> {
    let number = |text: &str, default| if text.trim().is_empty() { default } else { text.trim().parse().ok() };
    let range = |part: &str| {
        let (first, last) = match part.split_once('-') {
            Some((first, last)) => (number(first, Some(1))?, number(last, Some(count))?),
            None => number(part, None).map(|only| (only, only))?,
        };
        // Python takes line 0 for the last one.
        (first <= last && (1..=count).contains(&last.max(1))).then(|| first.max(1) - 1..last.max(1))
    };
    let ranges: Option<Vec<_>> = list.split(',').map(range).collect();
    // Lines may be named twice, but no listing needs more than this.
    Ok(ranges.ok_or(TargetStatus::MISSING)?.into_iter().flatten().take(4 * count).collect())
}
