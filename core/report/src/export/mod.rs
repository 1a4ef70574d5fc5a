//! A run, in the formats of other tools.

pub mod graph;
pub mod playwright;
mod spec;

pub use spec::playwright_test;
