//! From traces to a verdict. It is internal to `patchwalk-core`.
//!
//! Each module uses only those before it: `rules`, `masks`, `notes`, `matching`, `compare`, `graph`, `evidence`,
//! `patch`, `remaining`, `verdict`.

pub mod compare;
pub mod evidence;
pub mod graph;
pub mod masks;
pub mod matching;
pub mod notes;
pub mod patch;
pub mod remaining;
pub mod rules;
pub mod verdict;

use patchwalk_model::{Severity, gallery, oracle, settings, state, trace};
