//! Puts a judged run into words, files and the data of views. It is internal to `patchwalk-core`.

pub mod bundle;
mod diff;
pub mod export;
pub mod findings;
pub mod present;
pub mod share;
pub mod summary;

use bundle::BundleError;
use findings::{Finding, Lifetime};
use oracle::Oracle;
use patchwalk_analysis::{compare, evidence, graph, notes, patch, remaining, rules, verdict};
use patchwalk_model::{Severity, gallery, geometry, oracle, settings, state, trace};
use summary::Summary;
use verdict::{Recurrence, Verdict};
