//! For each test, the steps at which the sides matched and those at which they did not.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use rustc_hash::FxHashMap;

use super::errors::Life;
use crate::Severity;
use crate::compare::{Ending, Episode, Hidden};
use crate::evidence::Evidence;
use crate::state::{EventClass, MismatchKey};
use crate::trace::At;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    /// Without what differs from the start, is only informative, or could never be seen.
    #[default]
    Telling,
    Full,
}

/// What one band spans. A launch holds many short tests, and starts fresh as the papers' tests do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unit {
    #[default]
    Test,
    Launch,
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
    /// The number of its test or launch in the run, from one.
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

    fn new(
        evidence: &Evidence,
        number: usize,
        tour: usize,
        steps: RangeInclusive<usize>,
        errors: &[Error<'_>],
    ) -> Self {
        let is_alone = evidence.tours.trace(tour).request.alone.is_some() || evidence.settings.mode.has_one_side();
        let (first, last) = (*steps.start(), *steps.end());
        let marks = vec![if is_alone { Mark::Alone } else { Mark::Match }; last + 1 - first];
        let mut band = Self { number, tour, steps, marks, transient: 0, persistent: 0 };
        for error in errors.iter().filter(|error| error.steps.start <= last && error.steps.end > first) {
            band.add(error, evidence);
        }
        band
    }

    fn add(&mut self, error: &Error<'_>, evidence: &Evidence) {
        let (first, last, episode) = (*self.steps.start(), *self.steps.end(), &error.episode);
        let steps = error.steps.start.max(first)..error.steps.end.min(last + 1);
        let is_looked_at = |step: usize| {
            episode
                .stretches
                .iter()
                .any(|stretch| stretch.is_in_scope_of(evidence.oracle) && stretch.steps.contains(&step))
                && evidence.is_checked(At { tour: self.tour, step })
        };
        // The start belongs to the first test.
        let mark = if episode.mismatch().role.is_some() && !steps.clone().any(is_looked_at) {
            Mark::Overlooked
        } else if error.steps.start < first && first > 1 {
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
    pub launches: Vec<Band>,
    /// These two are over the tests.
    pub lives: Vec<Life>,
    pub transitions: BTreeMap<EventClass, Transitions>,
}

impl Bands {
    /// A mismatch has the severity of its finding, which for a renaming is less, and for a new message may be more.
    pub fn new(evidence: &Evidence, detail: Detail, severities: &FxHashMap<MismatchKey, Severity>) -> Self {
        let mut bands = Self::default();
        for tour in 0..evidence.tours.len() {
            let error = |episode| match detail {
                Detail::Full => Some(Error::whole(episode)),
                Detail::Telling => Error::telling(episode, severities),
            };
            let errors: Vec<_> = evidence.episodes(tour).into_iter().filter_map(error).collect();
            let (trace, last) = (evidence.tours.trace(tour), evidence.tours.trace(tour).steps.len() - 1);
            bands.launches.push(Band::new(evidence, tour + 1, tour, last.min(1)..=last, &errors));
            if trace.request.purpose.is_confirmation() {
                continue;
            }
            for steps in trace.tests() {
                bands.tests.push(Band::new(evidence, bands.tests.len() + 1, tour, steps, &errors));
            }
            for error in errors.iter().filter(|error| evidence.detects(&error.episode)) {
                bands.tally(evidence, error);
            }
        }
        bands
    }

    pub fn of(&self, unit: Unit) -> &[Band] {
        match unit {
            Unit::Test => &self.tests,
            Unit::Launch => &self.launches,
        }
    }

    fn tally(&mut self, evidence: &Evidence, Error { steps, episode }: &Error<'_>) {
        let class = |step: usize| evidence.class_at(At { step, ..episode.start });
        let (tour, mismatch) = (episode.start.tour, episode.mismatch());
        let has_ended = episode.ending != Ending::Never && steps.end < evidence.tours.trace(tour).steps.len();
        self.lives.push(Life { key: mismatch.key, tour, steps: steps.clone(), has_ended, severity: mismatch.severity });
        if let Some(class) = class(steps.start) {
            self.transitions.entry(class).or_default().revealed += 1;
        }
        if let Some(class) = class(steps.end).filter(|_| has_ended) {
            self.transitions.entry(class).or_default().concealed += 1;
        }
    }

    /// The test that a step is part of.
    pub fn containing(&self, at: At) -> Option<&Band> {
        let index = self.tests.partition_point(|band| (band.tour, *band.steps.end()) < (at.tour, at.step));
        self.tests.get(index).filter(|band| band.tour == at.tour)
    }

    pub fn total(&self, unit: Unit, of: impl Fn(&Band) -> usize) -> usize {
        self.of(unit).iter().map(of).sum()
    }
}

/// An episode, and those of its steps that are drawn.
struct Error<'a> {
    steps: Range<usize>,
    episode: Episode<'a>,
}

impl<'a> Error<'a> {
    fn whole(episode: Episode<'a>) -> Self {
        Self { steps: episode.start.step..episode.end, episode }
    }

    fn telling(episode: Episode<'a>, severities: &FxHashMap<MismatchKey, Severity>) -> Option<Self> {
        let mismatch = episode.mismatch();
        let is_minor = *severities.get(&mismatch.key).unwrap_or(&mismatch.severity) == Severity::Info;
        let is_from_start = episode.start.step == 0 && mismatch.role.is_some();
        let is_unseen = episode.ending == Ending::Refreshed && episode.first_seen().is_none();
        // Many dialogs are only hidden when they close, and keep their differences until they are next shown.
        let shown = episode.stretches.iter().find(|stretch| stretch.mismatches[0].hidden != Hidden::HiddenWindow)?;
        let steps = shown.steps.start..episode.end;
        (!is_minor && !is_from_start && !is_unseen).then_some(Self { steps, episode })
    }
}

#[cfg(test)]
mod tests {
    use super::Mark::*;
    use super::*;
    use crate::present::fixtures::evidence_of;

    fn marks(oracle: &str, tests: &[&str], detail: Detail) -> Vec<Vec<Mark>> {
        Bands::new(&evidence_of(oracle, tests), detail, &FxHashMap::default())
            .tests
            .into_iter()
            .map(|band| band.marks)
            .collect()
    }

    #[test]
    fn an_error_is_persistent_if_it_lasts_to_the_end_of_its_test() {
        let bands = Bands::new(&evidence_of("default", &[".", "x.xx", "x."]), Detail::Telling, &FxHashMap::default());
        assert_eq!(bands.tests[0].marks, [Transient, Match, Persistent, Persistent]);
        assert_eq!((bands.tests[0].transient, bands.tests[0].persistent), (1, 1));
        assert_eq!(bands.tests[1].marks, [Inherited, Match]);
        assert_eq!(bands.tests[1].errors(), 0);
        assert_eq!((bands.launches[0].transient, bands.launches[0].persistent), (2, 0));
        assert_eq!(bands.transitions[&EventClass::SystemInteraction], Transitions { revealed: 2, concealed: 2 });
        assert_eq!(bands.containing(At { tour: 0, step: 5 }).map(|band| band.number), Some(2));
    }

    #[test]
    fn a_findings_severity_decides_what_is_telling() {
        let evidence = evidence_of("default", &[".", "x"]);
        let key = evidence.episodes(0)[0].mismatch().key;
        let errors =
            |severity| Bands::new(&evidence, Detail::Telling, &[(key, severity)].into_iter().collect()).lives.len();
        assert_eq!([Severity::Info, Severity::Changed].map(errors), [0, 1]);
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
