//! For each test, the steps at which the sides matched and those at which they did not.

mod stored;

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::wording;
use crate::compare::{Ending, Episode, Hidden};
use crate::evidence::Evidence;
use crate::state::{EventClass, MismatchKey};
use crate::trace::{At, Purpose};
use crate::{Severity, Summary};

/// One error, from the step that revealed it.
#[derive(Clone, Debug)]
pub struct Life {
    pub key: MismatchKey,
    pub tour: usize,
    pub steps: Range<usize>,
    /// The event at the end of `steps` made it go away.
    pub has_ended: bool,
    pub severity: Severity,
}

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
    /// An earlier test of the same launch left a difference behind.
    Inherited,
    /// The sides differ, but this oracle does not look.
    Overlooked,
    Transient,
    Persistent,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "stored::StoredBand", into = "stored::StoredBand")]
pub struct Band {
    /// The number of its test or launch in the run, from one.
    pub number: usize,
    pub tour: usize,
    pub steps: RangeInclusive<usize>,
    pub marks: Vec<Mark>,
    /// The errors that the oracle first saw in this test.
    pub transient: usize,
    pub persistent: usize,
    /// Those that began in this test, and that the oracle did not see in it.
    pub overlooked: usize,
}

impl Band {
    pub fn cells(&self) -> impl Iterator<Item = (At, Mark)> {
        self.steps.clone().map(|step| At { tour: self.tour, step }).zip(self.marks.iter().copied())
    }

    pub fn errors(&self) -> usize {
        self.transient + self.persistent
    }

    fn new(evidence: &Evidence, number: usize, tour: usize, steps: RangeInclusive<usize>) -> Self {
        let is_alone = evidence.tours.trace(tour).request.alone.is_some() || evidence.settings.mode.has_one_side();
        let marks = vec![if is_alone { Mark::Alone } else { Mark::Match }; steps.clone().count()];
        Self { number, tour, steps, marks, transient: 0, persistent: 0, overlooked: 0 }
    }

    /// Gives the error's mark, if it has any step here. `is_counted` if an earlier test has seen it.
    fn add(&mut self, error: &Error<'_>, is_counted: bool, evidence: &Evidence) -> Option<Mark> {
        let (first, last) = (*self.steps.start(), *self.steps.end());
        // The start belongs to the first test.
        let from = if first <= 1 { 0 } else { first };
        let steps = error.steps.start.max(from)..error.steps.end.min(last + 1);
        if steps.is_empty() {
            return None;
        }
        let mark = match !is_counted && error.is_seen_in(steps.clone(), evidence) {
            true if error.has_ended && error.steps.end <= last => Mark::Transient,
            true => Mark::Persistent,
            false if error.steps.start < from => Mark::Inherited,
            false => Mark::Overlooked,
        };
        self.transient += usize::from(mark == Mark::Transient);
        self.persistent += usize::from(mark == Mark::Persistent);
        self.overlooked += usize::from(mark == Mark::Overlooked);
        for cell in steps.map(|step| step.saturating_sub(first)) {
            self.marks[cell] = self.marks[cell].max(mark);
        }
        Some(mark)
    }
}

/// How many errors the events of one class brought about, and how many transient ones they ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Transitions {
    pub revealed: usize,
    pub concealed: usize,
}

type ByClass = BTreeMap<EventClass, Transitions>;

/// All that the list of tests shows. A report stores it, so that the list need not wait for the run to be judged.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Bands {
    /// In the order of the run. Confirmations are no tests.
    pub tests: Vec<Band>,
    pub launches: Vec<Band>,
    /// The errors that the tests count.
    #[serde(skip)]
    pub lives: Vec<Life>,
    /// Over the tests.
    #[serde(with = "stored::by_class")]
    pub transitions: ByClass,
    #[serde(with = "stored::by_class")]
    launch_transitions: ByClass,
    purposes: Vec<Purpose>,
    /// For each launch, each step's index into `words`.
    steps: Vec<Vec<usize>>,
    words: Vec<String>,
}

impl Bands {
    pub fn of_findings(evidence: &Evidence, detail: Detail, summary: &Summary) -> Self {
        let findings = summary.all_findings();
        let severities = findings.flat_map(|finding| finding.basis.keys.iter().map(|key| (*key, finding.severity)));
        Self::new(evidence, detail, &severities.collect())
    }

    /// A mismatch has the severity of its finding, which for a renaming is less, and for a new message may be more.
    pub fn new(evidence: &Evidence, detail: Detail, severities: &FxHashMap<MismatchKey, Severity>) -> Self {
        let mut bands = Self::default();
        for (tour, trace) in evidence.tours.traces().enumerate() {
            let last = trace.steps.len() - 1;
            let mut launch = [Band::new(evidence, tour + 1, tour, last.min(1)..=last)];
            let spans = if trace.request.purpose.is_confirmation() { Vec::new() } else { trace.tests() };
            let numbered = spans.into_iter().zip(bands.tests.len() + 1..);
            let mut tests = Vec::from_iter(numbered.map(|(steps, number)| Band::new(evidence, number, tour, steps)));
            for error in Error::all(evidence, tour, detail, severities) {
                error.paint(&mut launch, &mut bands.launch_transitions, evidence);
                if error.paint(&mut tests, &mut bands.transitions, evidence) {
                    let Error { steps, has_ended, severity, episode } = error;
                    bands.lives.push(Life { key: episode.mismatch().key, tour, steps, has_ended, severity });
                }
            }
            bands.launches.extend(launch);
            bands.tests.extend(tests);
        }
        bands.caption(evidence);
        bands
    }

    fn caption(&mut self, evidence: &Evidence) {
        let mut indices = FxHashMap::default();
        for trace in evidence.tours.traces() {
            let words = trace.steps.iter().map(|step| wording::step(step, evidence.settings.mode.has_one_side()));
            let index = |words: String| {
                *indices.entry(words).or_insert_with_key(|words| {
                    self.words.push(words.clone());
                    self.words.len() - 1
                })
            };
            self.steps.push(words.map(index).collect());
            self.purposes.push(trace.request.purpose);
        }
    }

    pub fn of(&self, unit: Unit) -> &[Band] {
        match unit {
            Unit::Test => &self.tests,
            Unit::Launch => &self.launches,
        }
    }

    /// What was done at a step.
    pub fn words(&self, at: At) -> &str {
        let index = self.steps.get(at.tour).and_then(|steps| steps.get(at.step));
        index.and_then(|index| self.words.get(*index)).map_or("", String::as_str)
    }

    pub fn purpose(&self, tour: usize) -> &'static str {
        self.purposes.get(tour).map_or("", |purpose| purpose.words())
    }

    /// A row for each class, and a last one for the steps that have none: the start, and starting again.
    pub fn by_class(&self, unit: Unit) -> Vec<(Option<EventClass>, Transitions)> {
        let known = if unit == Unit::Test { &self.transitions } else { &self.launch_transitions };
        let mut rest = Transitions {
            revealed: self.total(unit, Band::errors),
            concealed: self.total(unit, |band| band.transient),
        };
        let mut rows = Vec::new();
        for class in EventClass::ALL {
            let own = known.get(&class).copied().unwrap_or_default();
            rest.revealed = rest.revealed.saturating_sub(own.revealed);
            rest.concealed = rest.concealed.saturating_sub(own.concealed);
            rows.push((Some(class), own));
        }
        rows.push((None, rest));
        rows
    }

    /// The test that a step is part of.
    pub fn containing(&self, at: At) -> Option<&Band> {
        let index = self.tests.partition_point(|band| (band.tour, *band.steps.end()) < (at.tour, at.step));
        self.tests.get(index).filter(|band| band.tour == at.tour)
    }

    /// The bands that make up a launch. A confirmation has no tests, and so is one band.
    pub fn within(&self, tour: usize, unit: Unit) -> Vec<&Band> {
        let own = Vec::from_iter(self.of(unit).iter().filter(|band| band.tour == tour));
        if own.is_empty() { Vec::from_iter(self.launches.get(tour)) } else { own }
    }

    pub fn total(&self, unit: Unit, of: impl Fn(&Band) -> usize) -> usize {
        self.of(unit).iter().map(of).sum()
    }
}

/// An episode, and those of its steps that are drawn.
struct Error<'a> {
    steps: Range<usize>,
    /// The step after them made it go away, or put another difference in its place.
    has_ended: bool,
    severity: Severity,
    episode: Episode<'a>,
}

impl<'a> Error<'a> {
    fn all(
        evidence: &'a Evidence,
        tour: usize,
        detail: Detail,
        severities: &FxHashMap<MismatchKey, Severity>,
    ) -> Vec<Self> {
        let episodes = evidence.episodes(tour);
        let onsets = FxHashSet::from_iter(episodes.iter().map(|it| (it.stretches[0].plain_key, it.start.step)));
        let whole = |episode: Episode<'a>| {
            let mismatch = episode.mismatch();
            let is_replaced =
                mismatch.role.is_some() && onsets.contains(&(episode.stretches[0].plain_key, episode.end));
            let has_a_sequel = episode.end < evidence.tours.trace(tour).steps.len();
            Self {
                steps: episode.start.step..episode.end,
                has_ended: has_a_sequel && (episode.ending != Ending::Never || is_replaced),
                severity: *severities.get(&mismatch.key).unwrap_or(&mismatch.severity),
                episode,
            }
        };
        let errors = episodes.into_iter().map(whole);
        errors.filter_map(|error| if detail == Detail::Full { Some(error) } else { error.telling() }).collect()
    }

    fn telling(self) -> Option<Self> {
        let episode = &self.episode;
        let is_from_start = episode.start.step == 0 && episode.mismatch().role.is_some();
        let is_unseen = episode.ending == Ending::Refreshed && episode.first_seen().is_none();
        // Many dialogs are only hidden when they close, and keep their differences until they are next shown.
        let shown = episode.stretches.iter().find(|stretch| stretch.mismatches[0].hidden != Hidden::HiddenWindow)?;
        let steps = shown.steps.start..episode.end;
        (self.severity > Severity::Info && !is_from_start && !is_unseen).then_some(Self { steps, ..self })
    }

    /// No oracle overlooks a crash.
    fn is_seen_in(&self, mut steps: Range<usize>, evidence: &Evidence) -> bool {
        let is_looked_at = |step: usize| {
            let mut stretches = self.episode.stretches.iter();
            stretches.any(|stretch| stretch.is_in_scope_of(evidence.oracle) && stretch.steps.contains(&step))
                && evidence.is_checked(At { step, ..self.episode.start })
        };
        self.episode.mismatch().role.is_none() || steps.any(is_looked_at)
    }

    /// Marks it in the bands of its launch, and says whether one of them counts it.
    fn paint(&self, bands: &mut [Band], transitions: &mut ByClass, evidence: &Evidence) -> bool {
        let mut counted = None;
        for band in bands {
            let mark = band.add(self, counted.is_some(), evidence);
            counted = counted.or(mark.filter(|mark| *mark >= Mark::Transient));
        }
        let class = |step: usize| evidence.class_at(At { step, ..self.episode.start });
        if counted.is_some()
            && let Some(class) = class(self.steps.start)
        {
            transitions.entry(class).or_default().revealed += 1;
        }
        if counted == Some(Mark::Transient)
            && let Some(class) = class(self.steps.end)
        {
            transitions.entry(class).or_default().concealed += 1;
        }
        counted.is_some()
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
        let by_class = |unit| bands.by_class(unit).into_iter().find(|(_, row)| row.revealed > 0);
        let row = |concealed| Some((Some(EventClass::SystemInteraction), Transitions { revealed: 2, concealed }));
        assert_eq!([Unit::Test, Unit::Launch].map(by_class), [row(1), row(2)]);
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
    fn an_error_is_hidden_by_the_step_that_replaces_it() {
        let bands = Bands::new(&evidence_of("default", &[".", "xy"]), Detail::Telling, &FxHashMap::default());
        let lives = Vec::from_iter(bands.lives.iter().map(|life| (life.steps.clone(), life.has_ended)));
        assert_eq!(lives, [(1..2, true), (2..3, false)]);
    }

    #[test]
    fn stored_bands_read_back() {
        let bands = Bands::new(&evidence_of("O_last", &[".", "x.x", "x"]), Detail::Telling, &FxHashMap::default());
        let read: Bands = serde_json::from_str(&serde_json::to_string(&bands).unwrap()).unwrap();
        assert_eq!((&read.tests, &read.launches), (&bands.tests, &bands.launches));
        assert_eq!((read.by_class(Unit::Test), read.tests[0].overlooked), (bands.by_class(Unit::Test), 1));
        assert_eq!(read.words(At { tour: 0, step: 2 }), "click");
    }

    #[test]
    fn a_difference_from_the_start_shows_only_on_request() {
        assert_eq!(marks("default", &["x", "xx"], Detail::Telling), [[Match, Match]]);
        assert_eq!(marks("default", &["x", "xx"], Detail::Full), [[Persistent, Persistent]]);
    }
}
