//! Decoded text, positions in it, and derived texts that map back to it.

mod diff;
mod file;
mod listing;
mod memo;
mod named_enum;
mod nearest;
mod span;
mod view;
mod word_filter;
mod words;

pub use diff::Diff;
pub use file::{Place, TextFile, without_byte_order_mark};
pub use listing::some_of;
pub use memo::Memo;
pub(crate) use named_enum::named_enum;
pub use nearest::{Speller, nearest};
pub use span::Span;
pub use view::View;
pub use word_filter::WordFilter;
pub use words::{counted, is_constant_name, is_word_character, last_segment, name_parts, one_line, sentence, words};
