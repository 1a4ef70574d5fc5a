//! The facts of a run that are in no trace.

use serde::{Deserialize, Serialize};

use crate::Oracle;
use crate::findings::{Accepted, Basis, Note, Review};
use crate::settings::Settings;
use crate::state::Pair;
use crate::summary::Summary;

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
    /// What the patch did to each file, such as `changed lib/notes.jar`.
    #[serde(default)]
    pub patched: Vec<String>,
    /// How the run differs from a real roll-out, in sentences.
    #[serde(default)]
    pub remarks: Vec<String>,
    #[serde(default)]
    pub review: Review,
    /// Why the run cannot be called clean, whatever its traces say.
    #[serde(default)]
    pub reservation: Option<String>,
    #[serde(default)]
    pub is_redacted: bool,
    /// Set if the bundle was cut down to some findings, and so holds too little to be judged again.
    #[serde(default)]
    pub excerpt: Option<Box<Judgement>>,
}

/// How the applications were named and started, as far as that needs no network and tells no secret.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Recipe {
    /// BEFORE and AFTER, or what was patched; but no live sites, revisions, upgrade or demo.
    pub subjects: Vec<String>,
    pub patch: Option<String>,
    pub demo: Option<String>,
    pub run: Option<String>,
    pub url: Option<String>,
    pub api: Option<String>,
    pub api_url: Option<String>,
    pub har: Option<String>,
    pub ignore_request: Vec<String>,
    pub open: Vec<String>,
    pub home: Option<String>,
    pub hooks: Vec<String>,
    pub probes: Vec<String>,
    /// Lines as `sha256sum` prints them.
    pub checksums: Pair<Vec<String>>,
    /// The system, and the Java or the browser.
    pub environment: Vec<String>,
}

/// A summary in a form that can be stored, with what `summary.json` leaves out.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Judgement {
    summary: Summary,
    bases: Vec<Basis>,
    unused_pins: Vec<String>,
}

impl Judgement {
    pub fn of(summary: &Summary) -> Self {
        Self {
            summary: Summary { about: About::default(), ..summary.clone() },
            bases: summary.all_findings().map(|finding| finding.basis.clone()).collect(),
            unused_pins: summary.unused_pins.clone(),
        }
    }

    pub fn oracle(&self) -> Oracle {
        self.summary.oracle
    }

    pub fn summary(&self, about: &About) -> Summary {
        let mut summary =
            Summary { about: about.clone(), unused_pins: self.unused_pins.clone(), ..self.summary.clone() };
        summary.all_findings_mut().zip(&self.bases).for_each(|(finding, basis)| finding.basis = basis.clone());
        summary
    }
}
