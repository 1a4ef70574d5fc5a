//! The bundle: one file with all that a run recorded. `docs/formats.md` describes it.

mod read;
mod write;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Oracle;
use crate::evidence::Evidence;
use crate::findings::{Accepted, Note};
use crate::settings::Settings;
use crate::state::{Action, Incident, Pair, Prop, Role, Status};
use crate::summary::{Summary, judge};
use crate::trace::Trace;
pub use write::write;

const FORMAT: u32 = 1;
const MANIFEST: &str = "manifest.json";

/// The facts of a run that are in no trace.
#[doc(hidden)]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct About {
    /// The version of Patchwalk that made the run.
    pub version: String,
    /// Short names for the two applications. A rip has none for AFTER.
    pub subjects: Pair<String>,
    pub settings: Settings,
    pub seconds: f64,
    /// What the release notes say of the time between the two versions.
    #[serde(default)]
    pub notes: Vec<Note>,
    #[serde(default)]
    pub accepted: Vec<Accepted>,
    #[serde(default)]
    pub recipe: Recipe,
}

/// How the applications were named and started, as far as that needs no network and tells no secret.
#[doc(hidden)]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Recipe {
    /// BEFORE and AFTER, unless they were live sites, revisions or a demo.
    pub subjects: Vec<String>,
    pub demo: Option<String>,
    pub run: Option<String>,
    pub url: Option<String>,
    pub api: Option<String>,
    pub api_url: Option<String>,
    pub har: Option<String>,
    pub ignore_request: Vec<String>,
}

/// A recorded run, as read from a `run.pwalk` file.
pub struct Bundle {
    about: About,
    traces: Vec<Trace>,
}

/// Why a bundle cannot be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BundleError {
    #[error("it is not a Patchwalk bundle, or it is damaged ({0})")]
    Damaged(String),
    #[error("it has format {0}, and this version of Patchwalk reads formats up to {FORMAT}")]
    TooNew(u32),
}

impl Bundle {
    /// Reads the bytes of a `run.pwalk` file.
    pub fn open(bytes: &[u8]) -> Result<Self, BundleError> {
        read::read(bytes)
    }

    /// The oracle that the run was made with.
    pub fn oracle(&self) -> Oracle {
        self.about.settings.oracle
    }

    /// Judges the run. What only another oracle than the run's own finds comes out as not confirmed.
    pub fn judge(&self, oracle: Oracle) -> Summary {
        judge(&self.evidence(oracle), &self.about)
    }

    #[doc(hidden)]
    pub fn about(&self) -> &About {
        &self.about
    }

    #[doc(hidden)]
    pub fn evidence(&self, oracle: Oracle) -> Evidence {
        let mut evidence = Evidence::new(self.about.settings.clone(), oracle);
        self.traces.iter().for_each(|trace| evidence.absorb(trace.clone()));
        evidence
    }
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
    tours: usize,
    about: About,
}

/// One tour, with the nodes that no earlier tour had. Nodes are numbered through the whole bundle.
#[derive(Serialize, Deserialize)]
struct Chunk<Text> {
    nodes: Vec<StoredNode<Text>>,
    trace: Trace<StoredState>,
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
