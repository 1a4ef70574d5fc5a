//! What a report shows, worked out in plain Rust so that the viewer has only to draw it.

pub mod alignment;
pub mod bug_report;
pub mod errors;
pub mod escape;
#[cfg(test)]
pub(crate) mod fixtures;
pub mod framing;
mod judging;
pub mod listing;
pub mod map;
pub mod oracles;
pub mod page;
pub mod patch;
mod plain;
mod report;
pub mod route;
pub mod selection;
pub mod sketch;
pub mod strip;
pub mod values;
pub mod word_diff;
pub mod wording;

pub use judging::Judging;
pub use report::{Digest, Report, Run};
