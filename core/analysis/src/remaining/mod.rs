//! What a run still has to do. The planner takes its goals from here, and the verdict its gaps.

mod forms;
mod goal;
pub mod old_settings;
mod suite;
pub mod survey;
pub mod tasks;

pub use forms::{ok_of, put_in_force};
pub use goal::{Goal, Link, RipTargets, Share};
pub use suite::{Suite, WALK_LENGTH};

use rustc_hash::FxHashSet;

use crate::evidence::{Evidence, Tours};
use crate::graph::Event;
use crate::settings::Tier;
use crate::state::Side;
use crate::trace::TourResult;

/// The kinds of test that a clean verdict waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    /// Every event once.
    Events,
    UserTests,
    /// Each answer to each question.
    Answers,
    /// A second look at what was disabled.
    Survey,
    /// Each dialog's OK, with nothing else touched.
    Defaults,
    /// A start on the home that BEFORE has left.
    OldSettings,
    /// The tests of `--coverage`.
    Coverage,
}

/// What is left of a duty.
pub enum Remainder<'a> {
    /// So many of this tier, or of earlier ones.
    Events(usize, Tier),
    EventsOfAfterAlone(usize, Tier),
    /// Such an event is in a window that a dialog covers from the start.
    BehindADialog(&'a Event),
    /// This menu was clicked, but no item of any menu could ever be used.
    InAClosedMenu(&'a Event),
    /// It has no complaint if it had no turn.
    UserTest {
        name: &'a str,
        complaint: Option<&'a str>,
    },
    /// Some of its tests.
    Of(Duty),
}

impl Duty {
    pub const IN_TURN: [Self; 7] =
        [Self::Events, Self::UserTests, Self::Answers, Self::Survey, Self::Defaults, Self::OldSettings, Self::Coverage];

    /// The first tier that waits for it.
    pub fn tier(self) -> Tier {
        match self {
            Self::Events | Self::UserTests => Tier::Tasks,
            Self::OldSettings => Tier::Commands,
            Self::Answers | Self::Survey | Self::Defaults | Self::Coverage => Tier::Events,
        }
    }

    /// Whether its tests are only known once all earlier duties are done.
    fn builds_on_the_rip(self) -> bool {
        matches!(self, Self::Answers | Self::Survey | Self::Defaults | Self::OldSettings)
    }

    /// The goals that routing has yet to try. Events and the user's tests are found as a tour goes.
    pub fn goals(self, evidence: &Evidence) -> Vec<Goal> {
        let pending = |suite: Suite| suite.pending(evidence, 0..RipTargets::ROUTED_TRIES);
        match self {
            Self::Answers => pending(Suite::Answers),
            Self::Survey => Vec::from_iter(survey::goal(evidence)),
            Self::Defaults if evidence.settings.has_documents => pending(Suite::Defaults),
            Self::OldSettings => Vec::from_iter(old_settings::goal(evidence)),
            Self::Coverage => Suite::required(&evidence.settings).map(pending).unwrap_or_default(),
            Self::Events | Self::UserTests | Self::Defaults => Vec::new(),
        }
    }

    fn remainders(self, evidence: &Evidence) -> Vec<Remainder<'_>> {
        // What the graph allows may be impossible in every state; only what was seen to be possible is owed.
        let is_owed = |suite: Suite| !suite.owed(evidence, RipTargets::ROUTED_TRIES..usize::MAX).is_empty();
        match self {
            Self::Events => untested_events(evidence),
            Self::UserTests => unfinished_tests(evidence).collect(),
            // The rest was for the baseline to do.
            _ if evidence.settings.baseline.is_some() => Vec::new(),
            Self::Coverage if Suite::required(&evidence.settings).is_some_and(is_owed) => vec![Remainder::Of(self)],
            _ => Vec::from_iter(self.goals(evidence).first().map(|_| Remainder::Of(self))),
        }
    }
}

pub fn remainders(evidence: &Evidence) -> Vec<Remainder<'_>> {
    let mut remainders = Vec::new();
    for duty in Duty::IN_TURN.into_iter().filter(|duty| duty.tier() <= evidence.settings.require) {
        if remainders.is_empty() || !duty.builds_on_the_rip() {
            remainders.extend(duty.remainders(evidence));
        }
    }
    remainders
}

fn untested_events(evidence: &Evidence) -> Vec<Remainder<'_>> {
    let tier = evidence.settings.require;
    let open = |alone: Option<Side>| {
        let targets = RipTargets::all(alone).up_to(tier);
        let owed = targets.wanted(evidence).filter(|event| is_owed(event, alone, evidence));
        FxHashSet::from_iter(owed.map(|event| if tier == Tier::Tasks { tasks::identity(event) } else { event.key.0 }))
            .len()
    };
    let (shared, new) = (open(None) + open(Some(Side::Before)), open(Some(Side::After)));
    let mut remainders = Vec::from_iter((shared > 0).then_some(Remainder::Events(shared, tier)));
    remainders.extend((new > 0).then_some(Remainder::EventsOfAfterAlone(new, tier)));
    if remainders.is_empty() {
        remainders.extend(shut_out(evidence).map(Remainder::BehindADialog));
        remainders.extend(stuck_menu(evidence).map(Remainder::InAClosedMenu));
    }
    remainders
}

fn is_owed(event: &Event, alone: Option<Side>, evidence: &Evidence) -> bool {
    let is_played = evidence.settings.baseline.is_some();
    let targets = RipTargets::all(alone);
    (event.reach.is_feasible && !targets.is_fleeting(event, evidence))
        || (!is_played && targets.has_tries_left(event, evidence))
}

/// An event of the first window that a dialog has always been in front of.
fn shut_out(evidence: &Evidence) -> Option<&Event> {
    let mut events = evidence.graphs.before.events();
    events.find(|event| event.reach.is_there_at_start && event.reach.was_blocked && !event.reach.is_feasible)
}

fn stuck_menu(evidence: &Evidence) -> Option<&Event> {
    let graph = &evidence.graphs.before;
    let items = || graph.events().filter(|event| event.reach.opener.is_some());
    let mut menus =
        items().filter(|item| item.reach.is_enabled_at_first).filter_map(|it| graph.event(it.reach.opener?));
    menus.find(|menu| menu.history.was_performed).filter(|_| !items().any(|item| item.reach.is_feasible))
}

fn unfinished_tests(evidence: &Evidence) -> impl Iterator<Item = Remainder<'_>> {
    evidence.settings.written.iter().enumerate().filter_map(|(number, name)| {
        let complaint = match tries_at_a_user_test(number, &evidence.tours).last() {
            Some(result) => Some(result.complaint.as_deref()?),
            None => None,
        };
        Some(Remainder::UserTest { name, complaint })
    })
}

pub fn tries_at_a_user_test(number: usize, tours: &Tours) -> impl Iterator<Item = &TourResult> {
    let tries = tours.traces().filter(move |trace| trace.request.written == Some(number));
    tries.map(|trace| &trace.result).filter(|result| !result.interrupted || result.complaint.is_none())
}
