//! Files, positions in them, and derived texts that map back to them.

mod file;
mod files;
mod memo;
mod nearest;
mod span;
mod view;
mod vocabulary;
mod words;

pub use file::{BYTE_ORDER_MARK, Place, TextFile, without_byte_order_mark};
pub use files::*;
pub use memo::Memo;
pub use nearest::{Speller, nearest};
pub use span::Span;
pub use view::View;
pub(crate) use vocabulary::vocabulary;
pub use words::{is_constant_name, is_word_character, last_segment, name_parts, one_line, sentence, words};
