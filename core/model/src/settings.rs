//! What the user asked for. It is stored in the bundle, because a verdict depends on it.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Severity;
use crate::oracle::Oracle;
use crate::patch::Changes;
use crate::state::{EventKey, Pair};

/// The number of tests grows as the number of events to this power.
const LONGEST_SEQUENCE: usize = 8;

/// It rises whenever the drivers come to read something that they did not.
pub const EDITION: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    /// With none: the tasks, the commands and the other events, then edges and pairs while the budget lasts.
    pub coverage: Option<Criterion>,
    /// The last tier that a clean verdict waits for.
    #[serde(default)]
    pub require: Tier,
    /// How many percent of the changed functions a clean verdict waits for, too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub required_patch: Option<u8>,
    pub oracle: Oracle,
    pub fail_on: Severity,
    pub isolated: bool,
    pub seed: u64,
    pub jobs: usize,
    #[serde(flatten)]
    pub mode: Mode,
    /// Every member of a long list is tested.
    #[serde(default)]
    pub no_sampling: bool,
    /// What the patch changes has no say in the order of the tests.
    #[serde(default)]
    pub no_steering: bool,
    /// The application has a document to work on, and so something to export.
    #[serde(default)]
    pub has_documents: bool,
    /// The user has given a login or a storage state.
    #[serde(default)]
    pub has_session: bool,
    /// Controls that the user says are the same, by the ends of their trails.
    #[serde(default)]
    pub pins: Vec<Pair<String>>,
    /// The two version numbers, where the packages tell them.
    #[serde(default)]
    pub versions: Pair<String>,
    #[serde(default)]
    pub no_pixels: bool,
    /// The patterns of text that is not compared. Traces keep that text, and judging leaves it out.
    #[serde(default)]
    pub masks: Vec<String>,
    /// Set if BEFORE did not run, and was played from a baseline.
    #[serde(default)]
    pub baseline: Option<Provenance>,
    /// An earlier rip has had its second look at the disabled controls.
    #[serde(default)]
    pub is_surveyed: bool,
    /// The names of the user's own tests.
    #[serde(default)]
    pub written: Vec<String>,
    /// The graph, if another tool has ripped it.
    #[serde(default)]
    pub outline: Vec<Outlined>,
    /// That of the drivers which read BEFORE.
    #[serde(default)]
    pub edition: u32,
    /// What the patch changes. A run of one side, and one of an earlier release, has none.
    #[serde(default)]
    pub changes: Changes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StoredMode", into = "StoredMode")]
pub enum Mode {
    Check,
    /// One application is explored, and nothing is compared.
    Rip,
    /// The one application is to be a baseline, so every tour is repeated.
    Record,
}

impl Mode {
    pub fn has_one_side(self) -> bool {
        self != Self::Check
    }
}

#[derive(Serialize, Deserialize)]
struct StoredMode {
    rip_only: bool,
    #[serde(default)]
    records: bool,
}

impl From<StoredMode> for Mode {
    fn from(stored: StoredMode) -> Self {
        match stored {
            StoredMode { records: true, .. } => Self::Record,
            StoredMode { rip_only: true, .. } => Self::Rip,
            _ => Self::Check,
        }
    }
}

impl From<Mode> for StoredMode {
    fn from(mode: Mode) -> Self {
        Self { rip_only: mode.has_one_side(), records: mode == Mode::Record }
    }
}

/// An event of a graph that another tool has ripped.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outlined {
    pub event: EventKey,
    /// An index into `EventClass::ALL`.
    pub class: usize,
    pub is_initial: bool,
    /// The event that opens its window.
    pub opener: Option<EventKey>,
    pub followers: Vec<EventKey>,
}

/// How the time and place of a baseline differ from those of a check against it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Provenance {
    /// The system or the runtime was another, and so may have drawn things otherwise.
    pub is_foreign: bool,
    /// The days on which each side may have run.
    pub days: Pair<Vec<Day>>,
    /// The minutes after midnight during which it was recorded.
    pub minutes: Range<u64>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Day {
    pub year: u64,
    /// From 1.
    pub month: u64,
    pub day: u64,
    /// Monday is 0.
    pub weekday: u64,
}

/// One of the parts into which a run is split.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub number: usize,
    pub of: usize,
}

impl Shard {
    pub const MAX: usize = 1000;
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('/').map(|(number, of)| (number.trim().parse(), of.trim().parse())) {
            Some((Ok(number @ 1..), Ok(of @ ..=Self::MAX))) if number <= of => Ok(Self { number, of }),
            _ => Err(format!("write it as I/N, where I is from 1 to N, and N is at most {}", Self::MAX)),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.number, self.of)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            coverage: None,
            require: Tier::Events,
            required_patch: None,
            oracle: Oracle::default(),
            fail_on: Severity::Changed,
            isolated: false,
            seed: 0,
            jobs: 1,
            mode: Mode::Check,
            no_sampling: false,
            no_steering: false,
            has_documents: false,
            has_session: false,
            pins: Vec::new(),
            versions: Pair::default(),
            no_pixels: false,
            masks: Vec::new(),
            baseline: None,
            is_surveyed: false,
            written: Vec::new(),
            outline: Vec::new(),
            edition: EDITION,
            changes: Changes::default(),
        }
    }
}

impl Settings {
    /// Whether events are tested tier by tier. A run that is sure to test them all takes the shortest way instead.
    pub fn is_tiered(&self) -> bool {
        self.coverage.is_none_or(|coverage| coverage == Criterion::Tasks) || self.require < Tier::Events
    }

    /// The last tier that is tested.
    pub fn last_tier(&self) -> Tier {
        if self.coverage == Some(Criterion::Tasks) { self.require } else { Tier::Events }
    }
}

/// How much an event matters to a user, the most first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tier {
    Tasks,
    Commands,
    #[default]
    Events,
}

impl Tier {
    pub const ALL: [Self; 3] = [Self::Tasks, Self::Commands, Self::Events];

    pub fn next(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }
}

/// What `--require` takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Requirement {
    pub tier: Tier,
    /// In percent of the changed functions.
    pub patch: Option<u8>,
}

impl FromStr for Requirement {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let all_of = |tier| Ok(Self { tier, patch: None });
        match text.trim().to_lowercase().as_str() {
            "tasks" => all_of(Tier::Tasks),
            "commands" => all_of(Tier::Commands),
            "events" => all_of(Tier::Events),
            other => match other.strip_prefix("patch:").map(|share| share.trim_end_matches('%').trim().parse()) {
                Some(Ok(percent @ ..=100)) => Ok(Self { tier: Tier::Tasks, patch: Some(percent) }),
                Some(_) => Err("the share of the patch must be a number from 0 to 100".to_owned()),
                None => Err("choose tasks, commands, events or patch:N".to_owned()),
            },
        }
    }
}

/// Which tests are generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Criterion {
    Tasks,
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
            "tasks" => Ok(Self::Tasks),
            "event" => Ok(Self::Event),
            "edge" => Ok(Self::Edge),
            "pair" => Ok(Self::Pair),
            "random" => Ok(Self::Random),
            other => match other.strip_prefix("length:").map(|length| length.trim().parse()) {
                Some(Ok(length @ 1..=LONGEST_SEQUENCE)) => Ok(Self::Length(length)),
                Some(_) => Err(format!("the length must be a number from 1 to {LONGEST_SEQUENCE}")),
                None => Err("choose tasks, event, edge, pair, length:N or random".to_owned()),
            },
        }
    }
}

impl fmt::Display for Criterion {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tasks => formatter.write_str("tasks"),
            Self::Event => formatter.write_str("event"),
            Self::Edge => formatter.write_str("edge"),
            Self::Pair => formatter.write_str("pair"),
            Self::Length(length) => write!(formatter, "length:{length}"),
            Self::Random => formatter.write_str("random"),
        }
    }
}
