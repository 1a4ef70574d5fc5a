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

#[doc(hidden)]
pub mod bundle;
#[doc(hidden)]
pub mod evidence;
#[doc(hidden)]
pub mod export;
#[doc(hidden)]
pub mod findings;
#[doc(hidden)]
pub mod geometry;
#[doc(hidden)]
pub mod graph;
#[doc(hidden)]
pub mod matching;
#[doc(hidden)]
pub mod oracle;
#[doc(hidden)]
pub mod phrase;
#[doc(hidden)]
pub mod plan;
#[doc(hidden)]
pub mod present;
#[doc(hidden)]
pub mod settings;
#[doc(hidden)]
pub mod share;
#[doc(hidden)]
pub mod state;
#[doc(hidden)]
pub mod summary;
#[doc(hidden)]
pub mod trace;
#[doc(hidden)]
pub mod walk;

#[doc(inline)]
pub use {
    bundle::{Bundle, BundleError},
    evidence::Untested,
    findings::{Finding, Lifetime, Note, Recurrence, Severity},
    graph::{Coverage, Tally},
    oracle::{Oracle, UnknownOracle},
    summary::{Summary, Verdict},
};
