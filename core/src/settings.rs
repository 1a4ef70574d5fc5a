//! What the user asked for. It is stored in the bundle, because a verdict depends on it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::state::Pair;
use crate::{Oracle, Severity};

/// The number of tests grows as the number of events to this power.
const LONGEST_SEQUENCE: usize = 8;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    /// With none: every event, then edges and pairs while the budget lasts.
    pub coverage: Option<Criterion>,
    pub oracle: Oracle,
    pub fail_on: Severity,
    pub isolated: bool,
    pub seed: u64,
    pub jobs: usize,
    /// One application was explored, and nothing was compared.
    pub rip_only: bool,
    /// Every member of a long list is tested.
    #[serde(default)]
    pub no_sampling: bool,
    /// The application has a document to work on, and so something to export.
    #[serde(default)]
    pub has_documents: bool,
    /// Controls that the user says are the same, by the ends of their trails.
    #[serde(default)]
    pub pins: Vec<Pair<String>>,
    /// The two version numbers, where the packages tell them.
    #[serde(default)]
    pub versions: Pair<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            coverage: None,
            oracle: Oracle::default(),
            fail_on: Severity::Changed,
            isolated: false,
            seed: 0,
            jobs: 1,
            rip_only: false,
            no_sampling: false,
            has_documents: false,
            pins: Vec::new(),
            versions: Pair::default(),
        }
    }
}

/// Which tests are generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Criterion {
    Event,
    Edge,
    Pair,
    Length(usize),
    Random,
}

impl FromStr for Criterion {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().to_lowercase().as_str() {
            "event" => Ok(Self::Event),
            "edge" => Ok(Self::Edge),
            "pair" => Ok(Self::Pair),
            "random" => Ok(Self::Random),
            other => match other.strip_prefix("length:").map(|length| length.trim().parse()) {
                Some(Ok(length @ 1..=LONGEST_SEQUENCE)) => Ok(Self::Length(length)),
                Some(_) => Err(format!("the length must be a number from 1 to {LONGEST_SEQUENCE}")),
                None => Err("choose event, edge, pair, length:N or random".to_owned()),
            },
        }
    }
}

impl fmt::Display for Criterion {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Event => formatter.write_str("event"),
            Self::Edge => formatter.write_str("edge"),
            Self::Pair => formatter.write_str("pair"),
            Self::Length(length) => write!(formatter, "length:{length}"),
            Self::Random => formatter.write_str("random"),
        }
    }
}
