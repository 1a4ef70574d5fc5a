//! Decides what to test next, and takes the steps on any two applications. It is internal to `patchwalk-core`.
//!
//! Each module uses only those before it: `plan`, `walk`, `queue`, `lockstep`.

mod backstop;
pub mod lockstep;
pub mod plan;
pub mod queue;
mod walk;

use patchwalk_analysis::{compare, evidence, graph, masks, notes, remaining, verdict};
use patchwalk_model::{Severity, gallery, geometry, patch, phrase, screen, settings, state, trace};
