//! Our own settings, and what a project's other files already say, as values.

pub mod embedded;
pub mod glob_index;
pub mod globs;
pub mod python_regex;
pub mod settings;
pub mod sphinx;
pub mod tailoring;
pub mod yaml;
