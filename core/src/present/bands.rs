//! For each test, the steps at which the sides matched and those at which they did not.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::Severity;
use crate::evidence::Evidence;
use crate::graph::EventClass;
use crate::oracle::{Ending, Episode};
use crate::trace::At;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    /// Without what differs from the start, is only informative, or could never be seen.
    #[default]
    Telling,
    Full,
}

/// What one step shows. Where several apply, the last one listed wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Match,
    /// Only one side ran.
    Alone,
    /// The sides differ, but this oracle does not look.
    Overlooked,
    /// An earlier test of the same launch left a difference behind.
    Inherited,
    Transient,
    Persistent,
}

#[derive(Clone, Debug)]
pub struct Band {
    /// The test's number in the run, from one.
    pub number: usize,
    pub tour: usize,
    pub steps: RangeInclusive<usize>,
    pub marks: Vec<Mark>,
    /// The errors that began in this test.
    pub transient: usize,
    pub persistent: usize,
}

impl Band {
    pub fn cells(&self) -> impl Iterator<Item = (At, Mark)> {
        self.steps.clone().map(|step| At { tour: self.tour, step }).zip(self.marks.iter().copied())
    }

    pub fn errors(&self) -> usize {
        self.transient + self.persistent
    }

    fn add(&mut self, episode: &Episode<'_>, evidence: &Evidence) {
        let (first, last) = (*self.steps.start(), *self.steps.end());
        let steps = episode.start.step.max(first)..episode.end.min(last + 1);
        let is_looked_at = |step: usize| {
            episode.stretches.iter().any(|stretch| stretch.in_scope && stretch.steps.contains(&step))
                && evidence.is_checked(At { tour: self.tour, step })
        };
        // The start belongs to the first test.
        let mark = if episode.mismatch().role.is_some() && !steps.clone().any(is_looked_at) {
            Mark::Overlooked
        } else if episode.start.step < first && first > 1 {
            Mark::Inherited
        } else if episode.end > last || episode.ending == Ending::Never {
            Mark::Persistent
        } else {
            Mark::Transient
        };
        self.transient += usize::from(mark == Mark::Transient);
        self.persistent += usize::from(mark == Mark::Persistent);
        steps.for_each(|step| self.marks[step - first] = self.marks[step - first].max(mark));
    }
}

/// How many errors the events of one class brought about, and how many they ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Transitions {
    pub revealed: usize,
    pub concealed: usize,
}

#[derive(Debug, Default)]
pub struct Bands {
    /// In the order of the run. Confirmations are no tests.
    pub tests: Vec<Band>,
    pub transitions: BTreeMap<EventClass, Transitions>,
}

impl Bands {
    pub fn new(evidence: &Evidence, detail: Detail) -> Self {
        let mut bands = Self::default();
        for tour in (0..evidence.tours.len()).filter(|tour| !evidence.trace(*tour).errand.purpose.is_confirmation()) {
            let mut episodes = evidence.episodes(tour);
            episodes.retain(|episode| detail == Detail::Full || is_telling(episode));
            bands.add_tests(evidence, tour, &episodes);
            episodes.iter().filter(|episode| evidence.detects(episode)).for_each(|it| bands.tally(evidence, it));
        }
        bands
    }

    fn add_tests(&mut self, evidence: &Evidence, tour: usize, episodes: &[Episode<'_>]) {
        let trace = evidence.trace(tour);
        let blank = if trace.errand.alone.is_some() || evidence.settings.rip_only { Mark::Alone } else { Mark::Match };
        for steps in trace.tests() {
            let (first, last) = (*steps.start(), *steps.end());
            let marks = vec![blank; last + 1 - first];
            let mut band = Band { number: self.tests.len() + 1, tour, steps, marks, transient: 0, persistent: 0 };
            for episode in episodes.iter().filter(|episode| episode.start.step <= last && episode.end > first) {
                band.add(episode, evidence);
            }
            self.tests.push(band);
        }
    }

    fn tally(&mut self, evidence: &Evidence, episode: &Episode<'_>) {
        let class = |step: usize| {
            let (side, act) = evidence.trace(episode.start.tour).steps.get(step)?.acts.first()?;
            evidence.graphs[side].event(act.event)?.class
        };
        if let Some(class) = class(episode.start.step) {
            self.transitions.entry(class).or_default().revealed += 1;
        }
        if let Some(class) = class(episode.end).filter(|_| episode.ending != Ending::Never) {
            self.transitions.entry(class).or_default().concealed += 1;
        }
    }

    /// The test that a step is part of.
    pub fn containing(&self, at: At) -> Option<&Band> {
        let index = self.tests.partition_point(|band| (band.tour, *band.steps.end()) < (at.tour, at.step));
        self.tests.get(index).filter(|band| band.tour == at.tour)
    }

    pub fn total(&self, of: impl Fn(&Band) -> usize) -> usize {
        self.tests.iter().map(of).sum()
    }
}

fn is_telling(episode: &Episode<'_>) -> bool {
    let mismatch = episode.mismatch();
    let is_from_start = episode.start.step == 0 && mismatch.role.is_some();
    let is_unseen = episode.ending == Ending::Refreshed && episode.first_seen().is_none();
    mismatch.severity > Severity::Info && !is_from_start && !is_unseen
}

#[cfg(test)]
mod tests {
    use super::Mark::*;
    use super::*;
    use crate::present::fixtures::evidence_of;

    fn marks(oracle: &str, tests: &[&str], detail: Detail) -> Vec<Vec<Mark>> {
        Bands::new(&evidence_of(oracle, tests), detail).tests.into_iter().map(|band| band.marks).collect()
    }

    #[test]
    fn an_error_is_persistent_if_it_lasts_to_the_end_of_its_test() {
        let bands = Bands::new(&evidence_of("default", &[".", "x.xx", "x."]), Detail::Telling);
        assert_eq!(bands.tests[0].marks, [Transient, Match, Persistent, Persistent]);
        assert_eq!((bands.tests[0].transient, bands.tests[0].persistent), (1, 1));
        assert_eq!(bands.tests[1].marks, [Inherited, Match]);
        assert_eq!(bands.tests[1].errors(), 0);
        assert_eq!(bands.transitions[&EventClass::SystemInteraction], Transitions { revealed: 2, concealed: 2 });
        assert_eq!(bands.containing(At { tour: 0, step: 5 }).map(|band| band.number), Some(2));
    }

    #[test]
    fn the_last_step_oracle_overlooks_a_transient_error() {
        assert_eq!(marks("O_last", &[".", "x.x"], Detail::Telling), [[Overlooked, Match, Persistent]]);
    }

    #[test]
    fn a_difference_from_the_start_shows_only_on_request() {
        assert_eq!(marks("default", &["x", "xx"], Detail::Telling), [[Match, Match]]);
        assert_eq!(marks("default", &["x", "xx"], Detail::Full), [[Persistent, Persistent]]);
    }
}
