//! The binary, run as users run it. One test program, because each costs a link step.

mod support;

mod architecture;
mod check;
mod claims;
mod graph;
mod grounding;
mod hook;
mod languages;
mod markup;
mod needs;
mod project;
mod promises;
mod references;
mod review;
mod rules;
mod schemas;
mod verification;
