//! What the commands do, one module each. An operation returns data, and prints nothing.

pub mod check;
pub mod claims;
pub mod graph;
pub mod ground;
pub mod ids;
pub mod impact;
pub mod init;
pub mod link;
pub mod matrix;
pub mod needs;
pub mod review;
pub mod rules;
