//! Files, positions in them, and derived texts that map back to them.

mod file;
mod files;
mod nearest;
mod span;
mod view;

pub use file::{Place, Position, TextFile};
pub use files::*;
pub use nearest::{Speller, nearest};
pub use span::Span;
pub use view::View;
