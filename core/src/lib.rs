//! Reads and judges the runs that Patchwalk records.
//!
//! ```no_run
//! use patchwalk_core::{Bundle, Severity};
//!
//! let bundle = Bundle::open(&std::fs::read("patchwalk-out/run.pwalk")?)?;
//! for finding in bundle.judge(bundle.oracle()).findings {
//!     if finding.severity >= Severity::Broken {
//!         println!("{}: {}", finding.id, finding.title);
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Only what this documentation shows is stable. The hidden modules and members are internal to Patchwalk's own
//! crates, and change without notice.

#[cfg(feature = "explore")]
#[doc(hidden)]
pub use patchwalk_explore::{lockstep, plan, queue};
#[doc(inline)]
pub use {
    patchwalk_analysis::graph::{Coverage, PatchTally, Tally},
    patchwalk_analysis::notes::Note,
    patchwalk_analysis::verdict::{Recurrence, Verdict},
    patchwalk_model::Severity,
    patchwalk_model::oracle::{Oracle, UnknownOracle},
    patchwalk_report::bundle::{Bundle, BundleError},
    patchwalk_report::findings::{Finding, Lifetime, Member},
    patchwalk_report::summary::{Change, Summary, Task, Untested},
};
#[doc(hidden)]
pub use {
    patchwalk_analysis::{compare, evidence, graph, masks, matching, notes, remaining, rules, verdict},
    patchwalk_model::{gallery, geometry, oracle, patch, phrase, screen, settings, state, trace},
    patchwalk_report::{bundle, export, findings, present, share, summary},
};
