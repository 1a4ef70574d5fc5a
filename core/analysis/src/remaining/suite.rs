//! The tests that a coverage criterion asks for.

use std::ops::Range;

use fastrand::Rng;

use super::{Goal, Link};
use crate::evidence::Evidence;
use crate::graph::{Event, Graph};
use crate::settings::{Criterion, Settings};
use crate::state::words::sounds_like_confirming;
use crate::state::{Action, EventClass, EventKey, GoalKey, Key, Role};
use crate::trace::{At, Purpose};

/// Suites run to millions of tests, and a round needs only enough of them to chain well.
const GOALS_IN_A_ROUND: usize = 30_000;
const EVENTS_OF_A_QUESTION: usize = 8;
pub const WALK_LENGTH: usize = 20;
const FEWEST_WALKS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suite {
    /// Every path of this many events.
    Sequences(usize),
    /// Every two system-interaction events with only reaching events between.
    Pairs,
    /// Random walks, as many as give each event about ten turns.
    Walks,
    /// Every event of the opening window, as the first thing done.
    InitialEvents,
    /// Each answer to each question. Dialogs that look alike share their events, though not their effects.
    Answers,
    /// Each dialog's OK, with nothing else touched. The rip fills in so much that an export is often refused.
    Defaults,
}

impl Suite {
    /// The tests that the verdict waits for, beyond the rip.
    pub fn required(settings: &Settings) -> Option<Self> {
        match settings.coverage.unwrap_or(Criterion::Event) {
            Criterion::Tasks => None,
            Criterion::Event | Criterion::Length(1) => settings.isolated.then_some(Self::Sequences(1)),
            Criterion::Edge => Some(Self::Sequences(2)),
            Criterion::Length(length) => Some(Self::Sequences(length)),
            Criterion::Pair => Some(Self::Pairs),
            Criterion::Random => Some(Self::Walks),
        }
    }

    pub fn purpose(self) -> Purpose {
        match self {
            Self::Sequences(1) | Self::InitialEvents => Purpose::Fresh,
            Self::Sequences(2) => Purpose::Edges,
            Self::Sequences(_) => Purpose::Sequences,
            Self::Answers | Self::Defaults => Purpose::Rip,
            Self::Pairs => Purpose::Pairs,
            Self::Walks => Purpose::Random,
        }
    }

    /// Some of the tests that have not been run, among those missed a number of times in `misses`. It is empty only
    /// if there are none.
    pub fn pending(self, evidence: &Evidence, misses: Range<usize>) -> Vec<Goal> {
        let graph = &evidence.graphs.before;
        let is_pending = |goal: &Goal| {
            goal.is_open(&evidence.attempts, &misses)
                && !goal.is_covered_in_passing(graph, evidence)
                && (self.purpose() == Purpose::Rip || !evidence.scope.leaves_test(goal.id))
        };
        let salt = Key(evidence.settings.seed).nth(evidence.tours.len());
        let mut firsts: Vec<_> = graph.events().filter(|event| event.can_be_chained()).collect();
        if self == Self::Walks {
            let walks = (0..FEWEST_WALKS.max(firsts.len() / 2))
                .map(|number| Goal::walk(GoalKey(Key::of("walk").nth(number)), WALK_LENGTH, None));
            return walks.filter(is_pending).collect();
        }
        Rng::with_seed(salt.0).shuffle(&mut firsts);
        let quota = GOALS_IN_A_ROUND / firsts.len().max(1) + 1;
        firsts.iter().flat_map(|first| self.starting_with(first, graph, salt).filter(is_pending).take(quota)).collect()
    }

    fn starting_with<'a>(self, first: &'a Event, graph: &'a Graph, salt: Key) -> Box<dyn Iterator<Item = Goal> + 'a> {
        let adjacent = |events| Goal::new(events, Link::Adjacent);
        match self {
            Self::Sequences(length) => Box::new(paths(graph, vec![first.key], length, salt).map(adjacent)),
            Self::Pairs if first.class == Some(EventClass::SystemInteraction) => {
                let seconds = mixed(graph.system_followers(first.key), salt.and(first.key));
                Box::new(seconds.map(|second| Goal::new(vec![first.key, second.key], Link::Reaching)))
            }
            Self::InitialEvents
                if first.reach.is_there_at_start && first.reach.is_enabled_at_first && !first.is_menu() =>
            {
                Box::new([adjacent(vec![first.key])].into_iter())
            }
            Self::Answers
                if first.class == Some(EventClass::RestrictedFocus)
                    && graph.followers(first.key).count() <= EVENTS_OF_A_QUESTION =>
            {
                let is_answer = |event: &&Event| {
                    matches!(event.role, Role::Button | Role::FileChooser) && event.reach.revealers.len() > 1
                };
                let answers = graph.followers(first.key).filter(|event| event.can_be_chained()).filter(is_answer);
                // Having been given once, an answer counts whatever the oracle.
                let open = answers.filter(|answer| graph.edge(first.key, answer.key).is_some_and(|edge| !edge.covered));
                Box::new(open.map(move |answer| adjacent(vec![first.key, answer.key])))
            }
            Self::Defaults if first.opens_a_window() && first.action != Action::PressShortcut => {
                let is_its_ok = move |event: &&Event| {
                    event.role == Role::Button
                        && event.window != first.window
                        && event.reach.revealers.contains(&first.key)
                        && sounds_like_confirming(&event.wording.caption)
                };
                let buttons = graph.followers(first.key).filter(|event| event.can_be_chained()).filter(is_its_ok);
                Box::new(buttons.map(move |button| adjacent(vec![first.key, button.key])))
            }
            _ => Box::new([].into_iter()),
        }
    }

    /// The tests that were missed a number of times in `misses`, though they were seen to be possible: each with where.
    pub fn owed(self, evidence: &Evidence, misses: Range<usize>) -> Vec<(At, Goal)> {
        // Longer tests have no witness, and are far too many to go through.
        let missed = if matches!(self, Self::Sequences(..=2)) { self.pending(evidence, misses) } else { Vec::new() };
        missed.into_iter().filter_map(|goal| Some((witness(&goal, &evidence.graphs.before)?, goal))).collect()
    }
}

/// Where the last event of a test was seen to be available after the others.
fn witness(goal: &Goal, graph: &Graph) -> Option<At> {
    match goal.events[..] {
        [event] => graph.event(event)?.reach.witness,
        [from, to] => graph.edge(from, to)?.witness(),
        _ => None,
    }
}

/// The paths of `length` events that begin with `start`.
fn paths(
    graph: &Graph,
    start: Vec<EventKey>,
    length: usize,
    salt: Key,
) -> Box<dyn Iterator<Item = Vec<EventKey>> + '_> {
    if start.len() == length {
        return Box::new([start].into_iter());
    }
    let last = start[start.len() - 1];
    let followers = mixed(graph.followers(last).collect(), salt.and(last));
    Box::new(followers.flat_map(move |next| paths(graph, [&start[..], &[next.key]].concat(), length, salt)))
}

/// Tests chain well only if about as many of a round's end with each event as begin with it.
fn mixed(mut followers: Vec<&Event>, salt: Key) -> impl Iterator<Item = &Event> {
    Rng::with_seed(salt.0).shuffle(&mut followers);
    followers.into_iter().filter(|next| next.can_be_chained())
}
