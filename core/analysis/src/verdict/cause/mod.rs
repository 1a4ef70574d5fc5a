//! Groups mismatches by what caused them.

mod behaviour;
mod consequences;
mod obsolete;
mod redesign;
mod theme;
mod ties;
mod wholes;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use self::behaviour::Effects;
use self::consequences::Consequences;
pub use self::obsolete::obsolete_events;
use self::ties::{rewording, ties_of_likeness, widespread_rewordings};
use self::wholes::Wholes;
use super::{ConfirmationStatus, Occurrence, Suspect};
use crate::Severity;
use crate::compare::{Comparer, Kind, Mismatch};
use crate::evidence::Evidence;
use crate::graph::{Doubt, Event};
use crate::rules::thresholds::grouping::WORDS_OF_PROSE;
use crate::rules::{Grade, Tie};
use crate::state::{Action, EventClass, EventKey, Key, MismatchKey, Prop, Side};
use crate::trace::At;

/// The mismatches that one finding stands for.
pub struct Cause<'a> {
    pub id: Key,
    /// The root first.
    pub members: Vec<Suspect<'a>>,
    pub grade: Grade,
    pub severity: Severity,
    pub mergers: Vec<Merger>,
    pub nature: Nature,
    /// A control that has moved, and does not hold at first what it used to: BEFORE's event and AFTER's.
    pub altered_start: Option<(&'a Event, &'a Event)>,
    /// Its root takes no typing, and so is no document of the user's.
    is_read_only: bool,
}

/// Orders the causes of one severity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Harm {
    /// An error shows, or work or data is lost.
    ErrorOrLoss,
    #[default]
    OtherBehaviour,
    LooksDeliberate,
}

/// A rule has put `member` together with `other`.
#[derive(Clone, Copy, Debug)]
pub struct Merger {
    pub member: MismatchKey,
    pub other: MismatchKey,
    pub rule: Tie,
}

/// Mismatches that have the same key here have one cause, by the rule beside it.
type Ties = Vec<(Tie, Key)>;

/// What the members amount to together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nature {
    /// What the root says.
    Plain,
    /// The event that brought it about changed nothing in AFTER.
    Inert,
    /// A doubtful match that behaved like its partner: the control was only renamed.
    Renaming,
    /// What is missing is elsewhere, with this event of AFTER's.
    Relocation(EventKey),
    /// The event that brought it about does its job only once this event of AFTER's follows.
    SecondStep(EventKey),
    Theme,
}

impl<'a> Cause<'a> {
    pub fn root(&self) -> &Suspect<'a> {
        &self.members[0]
    }

    pub fn harm(&self) -> Harm {
        let mismatch = self.root().mismatch();
        let is_prose = |text: &String| text.split_whitespace().nth(WORDS_OF_PROSE).is_some();
        let is_rewritten = mismatch.kind == Kind::Differs(Prop::Text)
            && is_prose(&mismatch.values.before)
            && is_prose(&mismatch.values.after);
        let is_restyled = self.mergers.iter().any(|merger| matches!(merger.rule, Tie::SameBar | Tie::Redesign));
        match self.grade {
            Grade::Placeholder | Grade::StateOrData | Grade::LoggedError => Harm::ErrorOrLoss,
            _ if matches!(mismatch.kind, Kind::Status | Kind::Sent | Kind::Written) => Harm::ErrorOrLoss,
            _ if is_restyled || (is_rewritten && self.grade == Grade::OtherContent && self.is_read_only) => {
                Harm::LooksDeliberate
            }
            _ => Harm::OtherBehaviour,
        }
    }
}

/// The causes, worst first.
pub fn causes<'a>(mut suspects: Vec<Suspect<'a>>, evidence: &'a Evidence) -> Vec<Cause<'a>> {
    let mut probe = Probe::new(evidence);
    probe.drop_those_of_doubts(&mut suspects);
    suspects.retain(|suspect| !probe.is_destination(suspect));
    probe.is_themed = probe.has_new_theme(&suspects);
    let upheavals = suspects.iter().filter(|suspect| suspect.mismatch().is_upheaval());
    let upheavals = upheavals.filter_map(|suspect| probe.occasion(suspect)).collect();
    let (rewordings, consequences) = (widespread_rewordings(&suspects), Consequences::new(&suspects));

    let (mut groups, mut first_with_tie) = (UnionFind::new(suspects.len()), FxHashMap::default());
    let mut mergers = FxHashMap::<_, Vec<_>>::default();
    for (index, suspect) in suspects.iter().enumerate() {
        let (mismatch, after) = (suspect.mismatch(), |event: EventKey| evidence.graphs.after.event(event));
        let mut ties = match (probe.nature(suspect), rewording(mismatch).filter(|change| rewordings.contains(change))) {
            (Nature::Renaming, _) => Vec::new(),
            (Nature::Relocation(event), _) => {
                after(event).map(|event| (Tie::MovedTogether, event.window.and(mismatch.window))).into_iter().collect()
            }
            (Nature::SecondStep(event), _) => after(event)
                .map(|event| (Tie::SecondStep, Key::of("second step").with(&event.wording.caption)))
                .into_iter()
                .collect(),
            (Nature::Theme, _) => vec![(Tie::Theme, Key::of("theme"))],
            _ if mismatch.is_of_version() => vec![(Tie::Version, Key::of("version"))],
            (_, Some(change)) => [(Tie::SameChange, change), (Tie::GrewOutOf, suspect.key.0)]
                .into_iter()
                .chain(ties_of_likeness(mismatch, None))
                .collect(),
            (_, None) => [probe.ties(suspect, &upheavals), consequences.ties(suspect, evidence)].concat(),
        };
        if !mismatch.is_of_version() && !matches!(probe.nature(suspect), Nature::Relocation(_) | Nature::SecondStep(_))
        {
            ties.extend(probe.ties_of_wholes(suspect));
        }
        for (rule, tie) in ties {
            let (first, its_rule) = *first_with_tie.entry(tie.nth(suspect.status as usize)).or_insert((index, rule));
            if groups.union(index, first) {
                // Every mismatch offers its own key, and the rule is that of whichever takes it up.
                let rule = if tie == suspect.key.0 { its_rule } else { rule };
                mergers.entry(suspect.key).or_default().push(Merger {
                    member: suspect.key,
                    other: suspects[first].key,
                    rule,
                });
            }
        }
    }
    let mut grouped: BTreeMap<usize, Vec<Suspect<'a>>> = BTreeMap::new();
    for (suspect, group) in suspects.into_iter().zip(groups.into_labeling()) {
        grouped.entry(group).or_default().push(suspect);
    }
    let mut causes: Vec<_> = grouped.into_values().map(|members| probe.cause(members, &mergers)).collect();
    causes
        .sort_by_key(|cause| (Reverse(cause.severity), cause.harm(), cause.root().best().at.step, order(cause.root())));

    // Only where one widget has several faults do their ids need more than the widget, the property and the kind.
    let plain_ids: Vec<_> =
        causes.iter().map(|cause| (cause.id, cause.root().status == ConfirmationStatus::Confirmed)).collect();
    for cause in &mut causes {
        let is_confirmed = cause.root().status == ConfirmationStatus::Confirmed;
        if plain_ids
            .iter()
            .filter(|(id, other_is_confirmed)| *id == cause.id && (*other_is_confirmed || !is_confirmed))
            .count()
            > 1
        {
            cause.id = cause.root().key.0;
        }
    }
    causes
}

/// Whole applications before windows before widgets, and those as they stand on the screen.
fn order(suspect: &Suspect<'_>) -> impl Ord + use<> {
    let (mismatch, is_consequence) = (suspect.mismatch(), suspect.best().stretch.follows.is_some());
    let widget = mismatch.places.first().map(|(_, place)| place.widget);
    (
        is_consequence,
        mismatch.role.is_some(),
        !mismatch.is_of_window(),
        mismatch.window,
        widget,
        mismatch.kind,
        suspect.best().at.step,
        suspect.key,
    )
}

struct Probe<'e> {
    evidence: &'e Evidence,
    comparer: Comparer,
    effects: FxHashMap<(At, Side), Effects>,
    wholes: FxHashMap<At, Wholes>,
    /// BEFORE's events that AFTER has elsewhere.
    relocated: Vec<&'e Event>,
    is_themed: bool,
}

impl<'e> Probe<'e> {
    fn new(evidence: &'e Evidence) -> Self {
        let relocated =
            evidence.graphs.before.all_events().filter(|event| event.matching.relocated.is_some()).collect();
        Self {
            evidence,
            comparer: evidence.comparer(),
            effects: FxHashMap::default(),
            wholes: FxHashMap::default(),
            relocated,
            is_themed: false,
        }
    }

    /// What a mismatch is by itself.
    fn nature(&mut self, suspect: &Suspect<'_>) -> Nature {
        let mismatch = suspect.mismatch();
        if let Some(event) = self.destination(suspect) {
            Nature::Relocation(event.key)
        } else if self.is_renaming(mismatch) {
            Nature::Renaming
        } else if let Some(event) =
            self.evidence.lacking_second_step(suspect.best().at).filter(|_| mismatch.severity < Severity::Crash)
        {
            Nature::SecondStep(event.key)
        } else if self.is_themed && theme::comes_with_a_theme(mismatch) {
            Nature::Theme
        } else {
            Nature::Plain
        }
    }

    /// The code that an event runs: all typing into a field runs the same, and so do a click and its shortcut.
    fn handler(&self, trigger: EventKey) -> Key {
        match self.evidence.graphs.before.event(trigger) {
            Some(event) if event.action.types() => event.widget.0,
            Some(event) if event.action == Action::PressShortcut => Action::Click.on(event.widget).0,
            _ => trigger.0,
        }
    }

    /// The handler after which a mismatch shows. At the start, only an error dialog explains other mismatches.
    fn occasion(&self, suspect: &Suspect<'_>) -> Option<(Option<Key>, ConfirmationStatus)> {
        let handler = suspect.best().trigger.map(|trigger| self.handler(trigger));
        (handler.is_some() || suspect.mismatch().is_new_error_dialog()).then_some((handler, suspect.status))
    }

    fn doubt(&self, event: EventKey) -> Doubt {
        self.evidence.graphs.before.event(event).map_or(Doubt::None, |event| event.matching.doubt)
    }

    fn is_renaming(&self, mismatch: &Mismatch) -> bool {
        let is_trusted = |action: &Action| self.doubt(action.on(mismatch.widget)) == Doubt::Trusted;
        mismatch.kind == Kind::Missing
            && !matches!(mismatch.grade, Grade::Placeholder | Grade::StateOrData)
            && mismatch.stand_in.is_some()
            && [Action::Click, Action::Select].iter().any(is_trusted)
    }

    /// A renamed control is not new, and what two different controls did differently says nothing about either.
    fn drop_those_of_doubts(&self, suspects: &mut Vec<Suspect<'_>>) {
        let renamed = suspects.iter().map(Suspect::mismatch).filter(|mismatch| self.is_renaming(mismatch));
        let old_names: BTreeSet<_> = renamed.map(|mismatch| &mismatch.values.before).collect();
        let is_refuted = |occurrence: &Occurrence<'_>| {
            let event = occurrence.trigger.and_then(|trigger| self.evidence.graphs.before.event(trigger));
            event.is_some_and(|event| event.matching.doubt == Doubt::Refuted && event.matching.relocated.is_none())
        };
        suspects.retain(|suspect| {
            let mismatch = suspect.mismatch();
            let is_new_name =
                mismatch.kind == Kind::Added && mismatch.stand_in.as_ref().is_some_and(|old| old_names.contains(old));
            !is_new_name && (mismatch.severity == Severity::Crash || !suspect.occurrences.iter().all(is_refuted))
        });
    }

    fn cause(&mut self, mut members: Vec<Suspect<'e>>, mergers: &FxHashMap<MismatchKey, Vec<Merger>>) -> Cause<'e> {
        members.sort_by_cached_key(|member| (Reverse(member.mismatch().severity), order(member)));
        let (root, mismatch) = (&members[0], members[0].mismatch());
        let nature = match self.nature(root) {
            Nature::Plain if mismatch.severity < Severity::Broken && !mismatch.is_upheaval() && self.is_inert(root) => {
                Nature::Inert
            }
            nature => nature,
        };
        let mut moved = members.iter().filter(|_| matches!(nature, Nature::Relocation(_)));
        let altered_start = moved.find_map(|member| self.altered_start(member));
        let grade = match nature {
            _ if altered_start.is_some() => Grade::AlteredStart,
            _ if members.iter().all(|member| self.is_only_sooner(member)) => Grade::Sooner,
            Nature::Renaming => Grade::Renamed,
            Nature::Relocation(_) => Grade::Moved,
            Nature::Inert => Grade::NoEffect,
            Nature::SecondStep(_) => Grade::SecondStep,
            _ if mismatch.severity >= Severity::Changed => mismatch.grade,
            _ if members.iter().any(|member| self.is_new_behaviour(member)) => Grade::NewBehaviour,
            _ => mismatch.grade,
        };
        let id = match nature {
            Nature::Theme => Key::of("theme"),
            _ if mismatch.is_of_version() => Key::of("version"),
            _ => consequences::answer(root, self.evidence).unwrap_or(root.best().stretch.plain_key.0),
        };
        let mergers = members.iter().filter_map(|member| mergers.get(&member.key)).flatten().copied().collect();
        let is_read_only = self.evidence.graphs.before.event(Action::TypeText.on(mismatch.widget)).is_none();
        Cause { id, members, grade, severity: grade.severity(), mergers, nature, altered_start, is_read_only }
    }

    fn ties(&mut self, suspect: &Suspect<'_>, upheavals: &BTreeSet<(Option<Key>, ConfirmationStatus)>) -> Ties {
        let (occurrence, mismatch) = (suspect.best(), suspect.mismatch());
        let mut ties = ties_of_likeness(mismatch, occurrence.trigger);
        ties.push((Tie::GrewOutOf, suspect.key.0));
        ties.extend(occurrence.stretch.follows.map(|earlier| (Tie::GrewOutOf, earlier.0)));
        let event = occurrence.trigger.and_then(|trigger| self.evidence.graphs.before.event(trigger));
        let handler = occurrence.trigger.map(|trigger| self.handler(trigger));
        let trigger = handler.unwrap_or_default();
        let is_effect = occurrence.trigger.is_some() && self.was_there(suspect);
        let stays_shut =
            mismatch.kind == Kind::Missing && event.is_some_and(|event| event.class == Some(EventClass::MenuOpen));
        let is_part_of_upheaval =
            (mismatch.is_upheaval() || is_effect || stays_shut) && upheavals.contains(&(handler, suspect.status));
        // All that an event no longer does is one fault, in hidden windows too.
        let is_of_typed_text = event.is_some_and(|event| event.action.types() && event.widget == mismatch.widget);
        if is_part_of_upheaval || is_of_typed_text || self.is_inert(suspect) {
            ties.push((if is_of_typed_text { Tie::TypedText } else { Tie::Upheaval }, trigger));
        } else if is_effect && mismatch.severity >= Severity::Visual {
            ties.push((Tie::SameEvent, trigger.nth(mismatch.severity as usize)));
        }
        ties
    }
}
