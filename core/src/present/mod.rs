//! What a report shows, worked out in plain Rust so that the viewer has only to draw it.

pub mod alignment;
pub mod bands;
#[cfg(test)]
mod fixtures;
pub mod geometry;
pub mod listing;
pub mod map;
mod report;
pub mod route;
pub mod sketch;
pub mod word_diff;
pub mod wording;

pub use report::Report;
