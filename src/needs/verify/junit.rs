//! Reads the cases of a JUnit XML file.

use std::collections::VecDeque;
use std::sync::Arc;

use roxmltree::{Document, Node};

use super::TestResult;
use crate::error::Mistake;
use crate::text::{Place, Span, TextFile, one_line};

const MAX_MESSAGE_BYTES: usize = 200;

/// One run of one test, with one set of parameters.
#[derive(Debug)]
pub struct TestCase {
    pub class_name: String,
    pub name: String,
    /// The source file, as the machine that ran the test knew it.
    pub file: Option<String>,
    pub result: TestResult,
    /// Why it failed or was skipped, on one line.
    pub message: Option<String>,
    /// Its own properties and those of its suites, as name and value.
    pub properties: Vec<(String, String)>,
    /// Its name in the XML file.
    pub place: Place,
}

impl TestCase {
    fn new(file: &Arc<TextFile>, suite: Node, case: Node, properties: Vec<(String, String)>) -> Self {
        let (result, cause) = result_of(case);
        let name_range = case.attribute_node("name").map_or(case.range(), |name| name.range_value());
        Self {
            class_name: case.attribute("classname").unwrap_or_default().trim().to_owned(),
            name: case.attribute("name").unwrap_or_default().trim().to_owned(),
            file: case.attribute("file").or(suite.attribute("file")).map(|path| path.replace('\\', "/")),
            result,
            message: cause.and_then(message_of),
            properties,
            place: Place::new(file, name_range.into()),
        }
    }

    pub fn qualified_name(&self) -> String {
        match self.class_name.is_empty() || self.name.starts_with(&self.class_name) {
            true => self.name.clone(),
            false => format!("{}.{}", self.class_name, self.name),
        }
    }
}

/// Keeps the properties that have one of `keys` as their name.
pub fn read(file: &Arc<TextFile>, keys: &[String]) -> Result<Vec<TestCase>, Mistake> {
    // The parser refuses a DTD, so no entity can be declared, let alone expanded.
    let document = Document::parse(&file.text).map_err(|error| malformed(file, &error))?;
    let root = document.root_element();
    if !matches!(root.tag_name().name(), "testsuites" | "testsuite") {
        let start = root.range().start;
        let message = format!("these are no JUnit test results: the root element is <{}>", root.tag_name().name());
        return Err(Mistake::new(Place::new(file, Span::new(start, start + 1)), message)
            .with_help("Have the runner write JUnit XML, whose root is <testsuites> or <testsuite>."));
    }
    let (mut cases, mut suites) = (Vec::new(), VecDeque::from([(root, Vec::new())]));
    while let Some((suite, mut shared)) = suites.pop_front() {
        shared.extend(properties(suite, keys));
        for node in suite.children().filter(Node::is_element) {
            match node.tag_name().name() {
                "testcase" => {
                    let properties = shared.iter().cloned().chain(properties(node, keys)).collect();
                    cases.push(TestCase::new(file, suite, node, properties));
                }
                _ => suites.push_back((node, shared.clone())),
            }
        }
    }
    Ok(cases)
}

/// With the element that says why. A `flakyFailure` is an earlier try of a case that passed in the end.
fn result_of<'a, 'input>(case: Node<'a, 'input>) -> (TestResult, Option<Node<'a, 'input>>) {
    let child = |names: &[&str]| case.children().find(|child| names.contains(&child.tag_name().name()));
    let says =
        |words: &[&str]| ["status", "result"].iter().filter_map(|it| case.attribute(*it)).any(|it| words.contains(&it));
    match (child(&["failure", "error"]), child(&["skipped"])) {
        (Some(failure), _) => (TestResult::Failed, Some(failure)),
        (None, Some(skipped)) => (TestResult::Skipped, Some(skipped)),
        _ if says(&["fail", "failed"]) => (TestResult::Failed, None),
        _ if says(&["notrun", "disabled", "skipped", "suppressed"]) => (TestResult::Skipped, None),
        _ => (TestResult::Passed, None),
    }
}

fn message_of(cause: Node) -> Option<String> {
    let text = [cause.attribute("message"), cause.text()].into_iter().flatten().find(|it| !it.trim().is_empty())?;
    let message = one_line(text);
    Some(match message.len() > MAX_MESSAGE_BYTES {
        true => format!("{}…", &message[..message.floor_char_boundary(MAX_MESSAGE_BYTES)]),
        false => message,
    })
}

/// Older versions of gtest write properties as attributes.
fn properties(node: Node, keys: &[String]) -> Vec<(String, String)> {
    let listed = node.children().filter(|it| it.has_tag_name("properties")).flat_map(|it| it.children());
    let listed = listed.filter_map(|it| Some((it.attribute("name")?, it.attribute("value").or(it.text())?)));
    let all = listed.chain(node.attributes().map(|it| (it.name(), it.value())));
    all.filter(|(name, _)| keys.iter().any(|key| key == name))
        .map(|(name, value)| (name.into(), value.into()))
        .collect()
}

fn malformed(file: &Arc<TextFile>, error: &roxmltree::Error) -> Mistake {
    use roxmltree::Error::{DtdDetected, UnclosedRootNode, UnexpectedEndOfStream};
    let (text, at) = (&file.text, error.pos());
    let offset = match error {
        DtdDetected => text.find("<!DOCTYPE").unwrap_or_default(),
        UnclosedRootNode | UnexpectedEndOfStream => text.trim_end().len(),
        _ => {
            let line_start: usize = text.split_inclusive('\n').take(at.row as usize - 1).map(str::len).sum();
            line_start + text[line_start..].chars().take(at.col as usize - 1).map(char::len_utf8).sum::<usize>()
        }
    };
    let place = Place::new(file, Span::new(offset, text.ceil_char_boundary(offset + 1)));
    match error {
        DtdDetected => Mistake::new(place, "the test results have a DOCTYPE, which could declare entities")
            .with_help("Remove it. JUnit XML needs none."),
        _ => {
            let cause = error.to_string().replace(&format!(" at {at}"), "");
            Mistake::new(place, format!("the test results are not well-formed XML: {cause}"))
                .with_help("Run the tests again. A run that is cut short can leave half a file.")
        }
    }
}
