//! The record of one tour: what was done on each side, and what each showed.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::patch::Reach;
use crate::state::{EventKey, GoalKey, Key, MismatchKey, Pair, Side, Snapshot};

/// The event of no widget, and so of no graph, that stands for the day of the roll-out: both sides start again on the
/// home that BEFORE has left.
pub const RESTART: EventKey = EventKey(Key(1));
pub const RESTART_WORDS: &str = "quit, and start again on the settings that the old version has left";

/// Why a tour was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Purpose {
    Rip,
    /// Looks again at the events that have only been seen disabled, or tries a doubtful match again.
    Survey,
    Edges,
    Pairs,
    Sequences,
    Random,
    /// Gives commands under other settings.
    Variants,
    /// Gives the events that run changed code other values and settings.
    Patch,
    /// One of the user's own tests.
    Written,
    /// One test from a fresh start.
    Fresh,
    /// Goes on from the settings that BEFORE has stored.
    OldSettings,
    /// Visits the events that revealed many mismatches, to see whether they recur.
    Revisit,
    /// Repeats the very steps that led to a mismatch.
    Replay,
    /// Tries fewer steps than those that led to a mismatch.
    Shorten,
    /// Goes on past a mismatch, to see whether it heals.
    Watch,
}

impl Purpose {
    pub fn is_confirmation(self) -> bool {
        matches!(self, Self::Revisit | Self::Replay | Self::Shorten | Self::Watch)
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Rip | Self::Survey => "exploring",
            Self::Edges => "covering edges",
            Self::Pairs => "covering pairs",
            Self::Sequences => "covering sequences",
            Self::Random => "walking at random",
            Self::Variants => "trying other settings",
            Self::Patch => "trying the changed code",
            Self::Written => "running your tests",
            Self::Fresh => "testing from a fresh start",
            Self::OldSettings => "trying the old settings",
            Self::Revisit | Self::Replay | Self::Watch => "confirming",
            Self::Shorten => "shortening steps",
        }
    }
}

/// One step of one tour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct At {
    pub tour: usize,
    pub step: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Act {
    pub event: EventKey,
    pub words: String,
    /// What a user's test had typed, in the place of the event's own text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

impl Act {
    pub fn new(event: EventKey, words: String) -> Self {
        Self { event, words, text: None }
    }

    /// What stands for it in a script.
    pub fn key(&self) -> EventKey {
        typing(self.event, self.text.as_deref())
    }
}

/// What stands for an event in a script, if that is to type a text of the user's.
pub fn typing(event: EventKey, text: Option<&str>) -> EventKey {
    text.map_or(event, |text| EventKey(event.with(text)))
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Step<State = Snapshot> {
    /// A side stands still while the other takes a reaching path of its own, or closes a window that only it has.
    pub acts: Pair<Option<Act>>,
    /// The leading side's event that this step performs or prepares.
    pub aim: Option<EventKey>,
    pub states: Pair<State>,
    pub ends_test: bool,
    /// One side goes its own way to a control that has moved, so what comes to differ is Patchwalk's doing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_detour: bool,
    /// The two screens were compared.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_screened: bool,
    /// Its tour had gone beyond the commands, as to drags and other settings.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_extra: bool,
    #[serde(default, skip_serializing_if = "Reach::is_empty")]
    pub reach: Reach,
}

/// What a tour was for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TourRequest {
    pub purpose: Purpose,
    /// The only side that ran, if the tour was not in lockstep.
    pub alone: Option<Side>,
    /// The events that a confirmation was to perform.
    pub script: Vec<EventKey>,
    /// The mismatches that a confirmation was about.
    pub suspects: Vec<MismatchKey>,
    /// The tour of a plan or a baseline that it followed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub route: Option<usize>,
    /// If BEFORE was played from a baseline: for how many of its events that has a second launch.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub witnessed: Option<usize>,
    /// Which of the user's tests it was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub written: Option<usize>,
}

/// How a tour went.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TourResult {
    pub reached: Vec<GoalKey>,
    pub missed: Vec<GoalKey>,
    /// The budget or the user stopped it.
    pub interrupted: bool,
    /// The event at which it could follow its route no further.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stumble: Option<EventKey>,
    /// Why the user's test could not be taken to its end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub complaint: Option<String>,
}

impl TourRequest {
    pub fn new(purpose: Purpose, alone: Option<Side>) -> Self {
        Self { purpose, alone, script: Vec::new(), suspects: Vec::new(), route: None, witnessed: None, written: None }
    }

    /// The side whose events the tour follows.
    pub fn lead(&self) -> Side {
        self.alone.unwrap_or(Side::Before)
    }

    pub fn runs(&self, side: Side) -> bool {
        self.alone.is_none_or(|alone| alone == side)
    }
}

#[derive(Clone, Debug)]
pub struct Trace {
    pub request: TourRequest,
    pub result: TourResult,
    /// The first is the start, with no act.
    pub steps: Vec<Step>,
}

impl Trace {
    pub fn new(request: TourRequest, steps: Vec<Step>) -> Self {
        Self { request, result: TourResult::default(), steps }
    }

    /// The leading side's events that bring a fresh start to `step`.
    pub fn script(&self, step: usize) -> Vec<EventKey> {
        let lead = self.request.lead();
        let performed = self.steps[..step].iter().filter(|step| step.acts[lead].is_some());
        let key = |step: &Step| Some(typing(step.aim?, step.acts[lead].as_ref().and_then(|act| act.text.as_deref())));
        performed.chain([&self.steps[step]]).filter_map(key).collect()
    }

    /// The events that bring a fresh start of `side`, or of the leading side in lockstep, to `step`.
    pub fn retrace(&self, side: Option<Side>, step: usize) -> Vec<EventKey> {
        let Some(side) = side else { return self.script(step) };
        self.steps[..=step].iter().filter_map(|step| Some(step.acts[side].as_ref()?.key())).collect()
    }

    /// All that BEFORE did.
    pub fn events_of_before(&self) -> Vec<EventKey> {
        self.retrace(Some(Side::Before), self.steps.len() - 1)
    }

    /// The steps of each test. A tour that did nothing is one test, of its start.
    pub fn tests(&self) -> Vec<RangeInclusive<usize>> {
        let last = self.steps.len() - 1;
        let mut first = 1.min(last);
        let ends = (first..=last).filter(|step| self.steps[*step].ends_test || *step == last);
        ends.map(|end| std::mem::replace(&mut first, end + 1)..=end).collect()
    }
}
