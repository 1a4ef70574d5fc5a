//! What a run records, and what the user has asked for. It is internal to `patchwalk-core`.

pub mod gallery;
pub mod geometry;
pub mod oracle;
pub mod patch;
pub mod phrase;
pub mod screen;
pub mod settings;
mod severity;
pub mod state;
pub mod trace;

pub use severity::Severity;
