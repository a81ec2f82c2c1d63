//! Needs and cited files as a typed graph.
