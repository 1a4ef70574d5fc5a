use std::ops::Range;

use crate::evidence::{Attempts, Evidence};
use crate::graph::{Event, Graph};
use crate::settings::Tier;
use crate::state::{EventKey, GoalKey, Key, Side, WidgetKey};

/// What may come between the events of a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Link {
    /// Nothing.
    Adjacent,
    /// Only reaching events.
    Reaching,
    /// Whatever makes the next one available. An event that cannot be reached is skipped.
    Free,
    /// What AFTER needs to keep up. BEFORE is played from a baseline, and takes just these steps.
    Recorded,
    /// The goal has no events: it is this many steps at random, in one window if that shows.
    Walk { steps: usize, window: Option<WidgetKey> },
    /// Nor has this one: it is so many steps, each drawn evenly from all that can be done.
    Blind(usize),
}

/// A test to run: events to perform in order, with whatever reaching events the first one needs.
#[derive(Clone, Debug)]
pub struct Goal {
    pub id: GoalKey,
    pub events: Vec<EventKey>,
    pub link: Link,
}

impl Goal {
    pub fn new(events: Vec<EventKey>, link: Link) -> Self {
        // A goal that lets other events come between must not pass for the test that does not.
        let kind = [Link::Adjacent, Link::Reaching].iter().take_while(|stricter| **stricter != link).count();
        Self { id: GoalKey(Key::of_all(events.iter().copied()).nth(kind)), events, link }
    }

    pub fn walk(id: GoalKey, steps: usize, window: Option<WidgetKey>) -> Self {
        Self { id, events: Vec::new(), link: Link::Walk { steps, window } }
    }

    /// Whether it is yet to be reached, and has been missed a number of times in `misses`.
    pub fn is_open(&self, attempts: &Attempts, misses: &Range<usize>) -> bool {
        !attempts.reached.contains(&self.id) && misses.contains(&attempts.misses(self.id))
    }

    /// Whether this is an edge that some other test has covered on its way.
    pub fn is_covered_in_passing(&self, graph: &Graph, evidence: &Evidence) -> bool {
        let counts =
            evidence.settings.oracle.checks_each_step() && !evidence.settings.isolated && self.link == Link::Adjacent;
        matches!(self.events[..], [from, to] if counts && graph.edge(from, to).is_some_and(|edge| edge.covered))
    }
}

/// The keys that leave one remainder. `of` is a power of two, so of two shares either holds the other or they are apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    number: u64,
    of: u64,
}

impl Share {
    pub const WHOLE: Self = Self { number: 0, of: 1 };

    /// Splits all keys into at least so many shares.
    pub fn split(fewest: usize) -> impl Iterator<Item = Self> {
        let of = fewest.next_power_of_two() as u64;
        (0..of).map(move |number| Self { number, of })
    }

    pub fn has(self, key: impl Into<Key>) -> bool {
        key.into().0 % self.of == self.number
    }

    pub fn overlaps(self, other: Self) -> bool {
        let coarser = self.of.min(other.of);
        self.number % coarser == other.number % coarser
    }
}

/// The uncovered events that one tour is responsible for.
#[derive(Clone, Copy, Debug)]
pub struct RipTargets {
    /// The side whose unshared events these are, or none for the shared ones.
    pub alone: Option<Side>,
    /// The events that it seeks out, besides those that no other tour can find.
    pub share: Option<Share>,
    /// The last tier that it wants. With none it wants all, and in no order.
    pub tier: Option<Tier>,
}

impl RipTargets {
    /// A goal that routing has missed this often is tried by retracing the steps that once led to it.
    pub const ROUTED_TRIES: usize = 2;
    pub const ALL_TRIES: usize = 4;

    pub fn all(alone: Option<Side>) -> Self {
        Self { alone, share: Some(Share::WHOLE), tier: None }
    }

    pub fn up_to(self, tier: Tier) -> Self {
        Self { tier: Some(tier), ..self }
    }

    pub fn takes(self, event: &Event, graph: &Graph) -> bool {
        self.tier.is_none_or(|tier| graph.tier(event) <= tier)
    }

    pub fn side(self) -> Side {
        self.alone.unwrap_or(Side::Before)
    }

    pub fn goal(self, event: EventKey) -> Goal {
        Goal {
            id: GoalKey(event.nth(self.alone.map_or(0, |side| 1 + side as usize))),
            events: vec![event],
            link: Link::Adjacent,
        }
    }

    pub fn wants(self, event: &Event, evidence: &Evidence) -> bool {
        let is_due = match self.alone {
            None => event.can_be_compared() && !evidence.scope.leaves_event(event.key),
            Some(Side::Before) => !event.can_be_compared(),
            Some(Side::After) => !event.matching.is_shared && evidence.graphs.before.event(event.key).is_none(),
        };
        is_due && !event.is_covered() && event.reach.witness.is_some()
    }

    pub fn wanted(self, evidence: &Evidence) -> impl Iterator<Item = &Event> {
        let graph = &evidence.graphs[self.side()];
        graph.events().filter(move |event| self.wants(event, evidence) && self.takes(event, graph))
    }

    /// An event that was enabled only while its menu was closed is most likely disabled whenever that opens.
    pub fn has_tries_left(self, event: &Event, evidence: &Evidence) -> bool {
        let tries = if event.reach.is_feasible { Self::ALL_TRIES } else { Self::ROUTED_TRIES + 1 };
        self.misses(event, evidence) < tries && !self.is_fleeting(event, evidence)
    }

    /// Whether it showed in one launch by chance, as a row of running jobs does: not even the same steps bring it back.
    /// Or whether it is out of reach, and its command has been given in another place. It is no command then, though it
    /// is an event.
    pub fn is_fleeting(self, event: &Event, evidence: &Evidence) -> bool {
        evidence.settings.require < Tier::Events
            && (!event.reach.has_recurred || evidence.graphs[self.side()].times_given(event) > 0)
            && self.misses(event, evidence) > routed_tries(evidence)
    }

    pub fn misses(self, event: &Event, evidence: &Evidence) -> usize {
        evidence.attempts.misses(self.goal(event.key).id)
    }

    /// Whether the tour should go out of its way for a wanted event of `graph`, which has what the tour itself has found.
    pub fn seeks(self, event: &Event, graph: &Graph, evidence: &Evidence) -> bool {
        let known = &evidence.graphs[self.side()];
        let key = match self.tier {
            Some(_) => graph.neighbourhood(event, known, evidence.settings.jobs),
            None => known.event(event.key).map(|event| event.key.0),
        };
        key.is_none_or(|key| self.share.is_some_and(|share| share.has(key))) && !self.is_lost(event, evidence)
    }

    /// Whether routing has had its tries at it.
    pub fn is_lost(self, event: &Event, evidence: &Evidence) -> bool {
        self.misses(event, evidence) >= routed_tries(evidence)
    }
}

/// A short check has no time to try the same way twice.
fn routed_tries(evidence: &Evidence) -> usize {
    if evidence.settings.require == Tier::Tasks { 1 } else { RipTargets::ROUTED_TRIES }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replay_of_two_events_is_not_the_test_of_their_edge_or_pair() {
        let [edge, pair, replay] = [Link::Adjacent, Link::Reaching, Link::Free]
            .map(|link| Goal::new([Key(2), Key(3)].map(EventKey).into(), link).id);
        assert!(edge != pair && replay != edge && replay != pair);
    }
}
