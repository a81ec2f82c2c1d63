//! Makes MyST's own blocks look like CommonMark's, so that pulldown-cmark nests and ends them as myst-parser does.
//!
//! A colon fence becomes a fence of tildes, a field becomes a list item, and a block of one line, such as a comment,
//! becomes a heading. Every offset stays as it is, so each node takes its text from the original.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

use super::MystSettings;
use super::fence::Fence;
use super::grammar::{Rule, parts};
use crate::text::Span;

/// The columns that the marker of a list item can take, with the spaces after it.
pub(super) const WIDEST_BULLET: usize = 5;

/// What a disguised line really starts with.
#[derive(Clone, Copy)]
pub(super) struct MarkedStart {
    pub rule: Rule,
    pub span: Span,
}

pub(super) struct Disguise {
    pub text: String,
    pub options: Options,
    /// In reading order.
    marks: Vec<MarkedStart>,
}

impl Disguise {
    pub fn new(original: &str, settings: &MystSettings) -> Self {
        let mut options = Options::empty();
        options.set(Options::ENABLE_TABLES, !settings.disables("table"));
        options.set(Options::ENABLE_FOOTNOTES, settings.is_myst());
        options.set(Options::ENABLE_DEFINITION_LIST, settings.has_extension("deflist"));
        options.set(Options::ENABLE_MATH, settings.has_extension("dollarmath"));
        let mut disguise = Self { text: original.to_owned(), options, marks: Vec::new() };
        let has_colon_lists = settings.has_extension("deflist") || settings.has_extension("fieldlist");
        for line in original.split('\n').filter(|line| may_be_marked(line, has_colon_lists)) {
            for (rule, span) in parts(Rule::marked_line, line) {
                disguise.add(MarkedStart { rule, span: Span::of_slice(original, line).slice(span) }, settings);
            }
        }
        disguise
    }

    fn add(&mut self, mark: MarkedStart, settings: &MystSettings) {
        let look = match mark.rule {
            Rule::colon_fence if settings.has_extension("colon_fence") => &"~".repeat(mark.span.len()),
            Rule::tilde_fence => "",
            Rule::comment_line if settings.has_syntax("myst_line_comment") => "# ",
            Rule::target if settings.has_syntax("myst_target") => "# ",
            Rule::block_break if settings.has_syntax("myst_block_break") => "# ",
            Rule::attributes if settings.has_extension("attrs_block") => "# ",
            Rule::template_line => "# ",
            Rule::field_marker if settings.has_extension("fieldlist") => {
                let start = mark.span.start as usize;
                let wanted = field_margin(&self.text, start).min(WIDEST_BULLET);
                // The item's text has to start at a character of the original.
                let margin =
                    self.text.floor_char_boundary(start + wanted).max(self.text.ceil_char_boundary(start + 2)) - start;
                &format!("{:margin$}x", "-")
            }
            Rule::tilde_definition if settings.has_extension("deflist") => ":",
            // To pulldown-cmark a colon starts a definition even with no space after it.
            Rule::colon_fence | Rule::field_marker | Rule::stray_colon => return self.write(mark.span, ";"),
            _ => return,
        };
        self.write(mark.span, look);
        self.marks.push(mark);
    }

    /// Overwrites the start of a span, in whole characters.
    fn write(&mut self, span: Span, look: &str) {
        let start = span.start as usize;
        let end = self.text.ceil_char_boundary(start + look.len().min(span.len()));
        self.text.replace_range(start..end, &format!("{look:x<0$.0$}", end - start));
    }

    pub fn mark_at(&self, offset: usize) -> Option<MarkedStart> {
        self.marks.binary_search_by_key(&offset, |mark| mark.span.start as usize).ok().map(|at| self.marks[at])
    }

    /// The fences of colons and of tildes, if one of them could be taken to close a fence that it does not close.
    pub fn confusable_fences(&self, original: &str, settings: &MystSettings) -> Vec<FenceLine> {
        let has = |rule| self.marks.iter().any(|mark| mark.rule == rule);
        if !has(Rule::colon_fence) || !(has(Rule::tilde_fence) || settings.colon_fence_exact_match) {
            return Vec::new();
        }
        let line = |mark: &MarkedStart| FenceLine {
            span: mark.span,
            fence: Fence::at_start(&original[mark.span.range()], settings),
            is_bare: original[mark.span.end as usize..].chars().next().is_none_or(|next| next == '\n'),
            is_shown: true,
        };
        let mut lines: Vec<FenceLine> =
            self.marks.iter().filter(|it| matches!(it.rule, Rule::colon_fence | Rule::tilde_fence)).map(line).collect();
        guess_shown(&mut lines, None);
        lines
    }

    /// Hides the lines that are only the content of another fence, and asks pulldown-cmark whether that was right.
    /// If not, it corrects the first wrong guess and returns false, to be called again.
    pub fn tell_fences_apart(&mut self, lines: &mut [FenceLine]) -> bool {
        for line in &*lines {
            self.write(line.span, if line.is_shown { "~" } else { ";" });
        }
        let is_fenced = |event: &Event| matches!(event, Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))));
        let events = Parser::new_ext(&self.text, self.options).into_offset_iter();
        let mut blocks = events.filter(|(event, _)| is_fenced(event)).map(|(_, range)| Span::from(range)).peekable();
        let mut opening = None;
        for at in 0..lines.len() {
            let line = lines[at];
            while blocks.next_if(|block| block.end <= line.span.start).is_some() {
                opening = None;
            }
            if blocks.peek().is_none_or(|block| block.start >= line.span.start) {
                opening = blocks.peek().filter(|block| block.start == line.span.start).map(|_| line.fence);
                if !line.is_shown {
                    guess_shown(&mut lines[at..], None);
                    return false;
                }
            } else if line.is_bare && opening.is_some_and(|fence| line.closes(fence) != line.is_shown) {
                guess_shown(&mut lines[at..], opening);
                return false;
            }
        }
        true
    }
}

#[derive(Clone, Copy)]
pub(super) struct FenceLine {
    span: Span,
    fence: Fence,
    /// Nothing follows the fence on its line.
    is_bare: bool,
    /// pulldown-cmark sees it as a fence.
    is_shown: bool,
}

impl FenceLine {
    fn closes(self, opening: Fence) -> bool {
        self.is_bare && opening.is_closed_by(self.fence)
    }
}

/// Pairs the lines as if there were no other blocks, which is nearly always right.
fn guess_shown(lines: &mut [FenceLine], mut open: Option<Fence>) {
    for line in lines {
        line.is_shown = open.is_none_or(|opening| line.closes(opening));
        if line.is_shown {
            open = open.xor(Some(line.fence));
        }
    }
}

/// How far the next line of text is indented from the field that starts at an offset.
pub(super) fn field_margin(text: &str, field: usize) -> usize {
    const REACH: usize = 4096;
    let column = field - text[..field].rfind('\n').map_or(0, |end| end + 1);
    let nearby = &text[field..text.floor_char_boundary(field + REACH)];
    // Left of the field stand the markers of the quotes that it is in.
    let starts_text = |&(at, character): &(usize, char)| character != ' ' && (character != '>' || at >= column);
    let start = nearby.lines().skip(1).find_map(|line| line.char_indices().find(starts_text));
    start.map_or(0, |(at, _)| at.saturating_sub(column))
}

/// A quick test that spares most lines the grammar.
fn may_be_marked(line: &str, has_colon_lists: bool) -> bool {
    let is_container = |byte: &u8| matches!(byte, b' ' | b'>' | b'-' | b'+' | b'*' | b'0'..=b'9' | b'.' | b')');
    let (containers, rest) = line.split_at(line.bytes().take_while(is_container).count());
    match rest.as_bytes() {
        [b'%' | b'~' | b'{', ..] | [b'(', .., b'='] | [b':', b':', b':', ..] => true,
        [b':', ..] => has_colon_lists,
        _ => containers.len() > 2 && containers.contains("+++"),
    }
}
