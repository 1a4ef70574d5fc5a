//! The bundle: one file with all that a run recorded. `docs/formats.md` describes it.

mod journal;
mod merge;
mod read;
mod write;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Oracle;
use crate::evidence::Evidence;
use crate::findings::Review;
use crate::gallery::Gallery;
use crate::settings::Settings;
use crate::state::{Action, Incident, Prop, Role, Side, Status};
pub use crate::summary::{Judgement, Recipe, RunInfo};
use crate::summary::{Summary, judge};
use crate::trace::{Step, TourRequest, TourResult, Trace};
pub use journal::Journal;
pub use merge::{Misfit, merge};
pub use read::Reader;
pub use write::write;

const FORMAT: u32 = 1;
/// The first release that reads it. Every format names that in the same way, for the message of an older release.
const READ_SINCE: &str = "0.1.0";
const MANIFEST: &str = "manifest.json";

/// A recorded run, as read from a `run.pwalk` file.
pub struct Bundle {
    about: RunInfo,
    traces: Vec<Trace>,
    gallery: Gallery,
}

/// Why a bundle cannot be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BundleError {
    /// The bytes are no bundle, for this reason.
    #[error("it is not a Patchwalk bundle, or it is damaged ({0})")]
    Damaged(String),
    /// A later release wrote it, and `version` is the first that reads it.
    #[error("it has format {format}, which needs Patchwalk {version} or later; this one reads formats up to {FORMAT}")]
    #[non_exhaustive]
    TooNew { format: u32, version: String },
    /// It is past this limit, of those in `docs/formats.md`.
    #[error("it is past a limit: {0}")]
    TooLarge(&'static str),
}

impl Bundle {
    /// Reads the bytes of a `run.pwalk` file.
    pub fn open(bytes: &[u8]) -> Result<Self, BundleError> {
        let mut reader = Reader::open(bytes.into())?;
        let traces = reader.by_ref().collect::<Result<_, _>>()?;
        Ok(Self { about: reader.about, traces, gallery: reader.gallery })
    }

    /// The oracle that the run was made with.
    pub fn oracle(&self) -> Oracle {
        self.about.settings.oracle
    }

    /// Judges the run. What only another oracle than the run's own finds is not confirmed, but counts as a finding.
    /// An excerpt gives the findings that it was made with, whatever the oracle.
    pub fn judge(&self, oracle: Oracle) -> Summary {
        judge(&self.evidence(oracle), &self.about)
    }

    #[doc(hidden)]
    pub fn about(&self) -> &RunInfo {
        &self.about
    }

    #[doc(hidden)]
    pub fn traces(&self) -> &[Trace] {
        &self.traces
    }

    #[doc(hidden)]
    pub fn set_review(&mut self, review: Review) {
        self.about.review = review;
    }

    #[doc(hidden)]
    pub fn evidence(&self, oracle: Oracle) -> Evidence {
        self.evidence_under(self.about.settings.clone(), oracle)
    }

    /// For a run that goes on with other settings than it began with.
    #[doc(hidden)]
    pub fn evidence_under(&self, settings: Settings, oracle: Oracle) -> Evidence {
        let mut evidence = Evidence::new(settings, oracle);
        evidence.gallery = self.gallery.clone();
        self.traces.iter().for_each(|trace| evidence.absorb(trace.clone()));
        evidence
    }
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
    #[serde(default)]
    needs: String,
    tours: usize,
    about: RunInfo,
    #[serde(default)]
    screenshots: Gallery,
}

/// One tour, with the nodes that no earlier tour had. Nodes are numbered through the whole bundle.
#[derive(Serialize, Deserialize)]
struct Chunk<Text> {
    nodes: Vec<StoredNode<Text>>,
    trace: StoredTrace,
}

#[derive(Serialize, Deserialize)]
struct StoredTrace {
    #[serde(rename = "errand")]
    head: StoredHead,
    steps: Vec<Step<StoredState>>,
}

#[derive(Serialize, Deserialize)]
struct StoredHead {
    #[serde(flatten)]
    request: TourRequest,
    #[serde(flatten)]
    result: TourResult,
}

/// A role, properties, actions, and the numbers of its children, which come before it.
#[derive(Serialize, Deserialize)]
struct StoredNode<Text>(Role, BTreeMap<Prop, Text>, Vec<Action>, Vec<usize>);

#[derive(Serialize, Deserialize)]
struct StoredState {
    status: Status,
    windows: Vec<usize>,
    incidents: Vec<Incident>,
}

fn chunk_name(tour: usize) -> String {
    format!("tours/{tour}.json")
}

fn photo_name(screenshot: usize, side: Side) -> String {
    format!("screenshots/{screenshot}-{}.png", if side == Side::Before { "before" } else { "after" })
}
