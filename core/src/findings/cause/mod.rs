//! Groups mismatches by what caused them.

mod behaviour;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use self::behaviour::Effects;
use super::{Severity, Sighting, Standing, Suspect};
use crate::evidence::Evidence;
use crate::graph::{Doubt, EventClass};
use crate::oracle::{Comparer, Kind, Mismatch};
use crate::state::words::{plain, sounds_like_closing};
use crate::state::{Action, Key, Pair, Prop, Role, Side, own_frames};
use crate::trace::At;

/// The mismatches that one finding stands for.
pub struct Cause<'a> {
    pub id: Key,
    /// The root first.
    pub members: Vec<Suspect<'a>>,
    pub severity: Severity,
    /// The event that brought it about changed nothing in AFTER.
    pub is_inert: bool,
    /// A doubtful match that behaved like its partner: the control was only renamed.
    pub is_renaming: bool,
}

impl<'a> Cause<'a> {
    pub fn root(&self) -> &Suspect<'a> {
        &self.members[0]
    }
}

/// The causes, worst first.
pub fn causes<'a>(mut suspects: Vec<Suspect<'a>>, evidence: &Evidence) -> Vec<Cause<'a>> {
    let mut probe = Probe { evidence, comparer: evidence.comparer(), effects: FxHashMap::default() };
    probe.drop_those_of_doubts(&mut suspects);
    let upheavals = suspects.iter().filter(|suspect| suspect.mismatch().is_upheaval()).filter_map(occasion).collect();
    let rewordings = widespread_rewordings(&suspects);

    let (mut groups, mut first_with_tie) = (UnionFind::new(suspects.len()), FxHashMap::default());
    for (index, suspect) in suspects.iter().enumerate() {
        let ties = match rewording(suspect.mismatch()).filter(|change| rewordings.contains(change)) {
            Some(change) => {
                [change, suspect.key].into_iter().chain(ties_of_likeness(suspect.mismatch(), None)).collect()
            }
            None => probe.ties(suspect, &upheavals),
        };
        for tie in ties {
            groups.union(index, *first_with_tie.entry(tie.nth(suspect.standing as usize)).or_insert(index));
        }
    }
    let mut grouped: BTreeMap<usize, Vec<Suspect<'a>>> = BTreeMap::new();
    for (suspect, group) in suspects.into_iter().zip(groups.into_labeling()) {
        grouped.entry(group).or_default().push(suspect);
    }
    let mut causes: Vec<_> = grouped.into_values().map(|members| probe.cause(members)).collect();
    causes.sort_by_key(|cause| (Reverse(cause.severity), cause.root().best().at.step, order(cause.root())));

    // Only where one widget has several faults do their ids need more than the widget, the property and the kind.
    let plain_ids: Vec<_> =
        causes.iter().map(|cause| (cause.id, cause.root().standing == Standing::Confirmed)).collect();
    for cause in &mut causes {
        let is_confirmed = cause.root().standing == Standing::Confirmed;
        if plain_ids
            .iter()
            .filter(|(id, other_is_confirmed)| *id == cause.id && (*other_is_confirmed || !is_confirmed))
            .count()
            > 1
        {
            cause.id = cause.root().key;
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

/// The event after which a mismatch shows. At the start, only an error dialog explains other mismatches.
fn occasion(suspect: &Suspect<'_>) -> Option<(Option<Key>, Standing)> {
    let trigger = suspect.best().trigger;
    (trigger.is_some() || suspect.mismatch().is_new_error_dialog()).then_some((trigger, suspect.standing))
}

struct Probe<'a> {
    evidence: &'a Evidence,
    comparer: Comparer,
    effects: FxHashMap<(At, Side), Effects>,
}

impl Probe<'_> {
    fn doubt(&self, event: Key) -> Doubt {
        self.evidence.graphs.before.event(event).map_or(Doubt::None, |event| event.doubt)
    }

    fn is_renaming(&self, mismatch: &Mismatch) -> bool {
        let is_trusted = |action: &Action| self.doubt(mismatch.widget.with(action.code())) == Doubt::Trusted;
        mismatch.kind == Kind::Missing
            && mismatch.stand_in.is_some()
            && [Action::Click, Action::Select].iter().any(is_trusted)
    }

    /// A renamed control is not new, and what two different controls did differently says nothing about either.
    fn drop_those_of_doubts(&self, suspects: &mut Vec<Suspect<'_>>) {
        let renamed = suspects.iter().map(Suspect::mismatch).filter(|mismatch| self.is_renaming(mismatch));
        let old_names: BTreeSet<_> = renamed.map(|mismatch| &mismatch.values.before).collect();
        let is_refuted =
            |sighting: &Sighting<'_>| sighting.trigger.is_some_and(|event| self.doubt(event) == Doubt::Refuted);
        suspects.retain(|suspect| {
            let mismatch = suspect.mismatch();
            let is_new_name =
                mismatch.kind == Kind::Added && mismatch.stand_in.as_ref().is_some_and(|old| old_names.contains(old));
            !is_new_name && (mismatch.severity == Severity::Crash || !suspect.sightings.iter().all(is_refuted))
        });
    }

    fn cause<'a>(&mut self, mut members: Vec<Suspect<'a>>) -> Cause<'a> {
        members.sort_by_cached_key(|member| (Reverse(member.mismatch().severity), order(member)));
        let (root, mismatch) = (&members[0], members[0].mismatch());
        let is_renaming = self.is_renaming(mismatch);
        let is_inert = mismatch.severity < Severity::Broken && !mismatch.is_upheaval() && self.is_inert(root);
        let severity = match (is_renaming, is_inert) {
            (true, _) => Severity::Info,
            (_, true) => Severity::Broken,
            _ if members.iter().any(|member| self.is_new_behaviour(member)) => mismatch.severity.max(Severity::Changed),
            _ => mismatch.severity,
        };
        Cause { id: root.best().stretch.plain_key, members, severity, is_inert, is_renaming }
    }

    /// Mismatches that have a tie in common have one cause.
    fn ties(&mut self, suspect: &Suspect<'_>, upheavals: &BTreeSet<(Option<Key>, Standing)>) -> Vec<Key> {
        let (sighting, mismatch) = (suspect.best(), suspect.mismatch());
        if self.is_renaming(mismatch) {
            return Vec::new();
        }
        let mut ties = ties_of_likeness(mismatch, sighting.trigger);
        ties.push(suspect.key);
        ties.extend(sighting.stretch.follows);
        // Typing one thing or another into a field runs the same code.
        let event = sighting.trigger.and_then(|trigger| self.evidence.graphs.before.event(trigger));
        let field = event.filter(|event| event.action.types()).map(|event| event.widget);
        let trigger = field.or(sighting.trigger).unwrap_or_default();
        let is_effect = sighting.trigger.is_some() && self.was_there(suspect);
        let stays_shut =
            mismatch.kind == Kind::Missing && event.is_some_and(|event| event.class == Some(EventClass::MenuOpen));
        let is_part_of_upheaval = (mismatch.is_upheaval() || is_effect || stays_shut)
            && upheavals.contains(&(sighting.trigger, suspect.standing));
        // All that an event no longer does is one fault, in hidden windows too.
        if is_part_of_upheaval || self.is_inert(suspect) {
            ties.push(trigger);
        } else if is_effect && mismatch.severity >= Severity::Visual {
            ties.push(trigger.with(&mismatch.severity.to_string()));
        }
        ties
    }
}

/// A change of some words. Numbers and single words may change alike by chance.
fn rewording(mismatch: &Mismatch) -> Option<Key> {
    let Pair { before, after } = &mismatch.values;
    let words = before.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count();
    (matches!(mismatch.kind, Kind::Differs(Prop::Text | Prop::Name)) && words > 1).then(|| Key::of(before).with(after))
}

/// Those that several events bring into view, and so none brings about.
fn widespread_rewordings(suspects: &[Suspect<'_>]) -> BTreeSet<Key> {
    let mut triggers: BTreeMap<Key, BTreeSet<_>> = BTreeMap::new();
    for suspect in suspects {
        if let Some(change) = rewording(suspect.mismatch()) {
            triggers.entry(change).or_default().insert(suspect.best().trigger);
        }
    }
    triggers.into_iter().filter(|(_, triggers)| triggers.len() > 1).map(|(change, _)| change).collect()
}

/// The ties that a mismatch has by what it is, rather than by when it came.
fn ties_of_likeness(mismatch: &Mismatch, trigger: Option<Key>) -> Vec<Key> {
    let kind = Key::of(&format!("{:?} {}", mismatch.kind, mismatch.severity));
    let change = kind.with(&mismatch.values.before).with(&mismatch.values.after);
    let mut ties = match (mismatch.kind, trigger) {
        (Kind::Missing | Kind::Added, _) if mismatch.is_of_window() => Vec::new(),
        // A message is the same one whatever stands next to it.
        (Kind::Missing | Kind::Added, _) if mismatch.role == Some(Role::Label) => {
            vec![mismatch.cluster, change.and(mismatch.window)]
        }
        (Kind::Missing | Kind::Added, _) => vec![mismatch.cluster],
        // One theme, or one new layout.
        (Kind::Differs(Prop::Foreground | Prop::Background), _) => vec![change],
        (Kind::Differs(Prop::Font), _) => {
            // Whatever their sizes, texts that got the same new face share it.
            let parts = mismatch.values.as_ref().map(|font| font.split([' ', '-']).collect::<BTreeSet<_>>());
            parts.after.difference(&parts.before).map(|part| kind.with(part)).chain([change]).collect()
        }
        (Kind::Differs(prop), _) if prop.is_geometry() => vec![mismatch.window.with("layout")],
        (Kind::Differs(Prop::Index | Prop::Class | Prop::Id | Prop::Icon | Prop::Tooltip), _) => {
            vec![kind.and(mismatch.window)]
        }
        // One choice instead of another.
        (Kind::Differs(Prop::Selected | Prop::Checked), Some(trigger)) => vec![kind.and(trigger).and(mismatch.window)],
        (Kind::Differs(_), _) => vec![change.and(trigger.unwrap_or_default())],
        (Kind::Moved, _) => vec![change.and(mismatch.window)],
        // One throw, reached in several ways.
        (Kind::Exception | Kind::Fixed, _) => {
            vec![change.with(own_frames(&mismatch.detail).next().unwrap_or_default())]
        }
        _ => Vec::new(),
    };
    ties.extend(mismatch.gist().map(|gist| mismatch.spot.and(gist)));
    if mismatch.severity == Severity::Info && mismatch.role.is_some() && mismatch.kind != Kind::Added {
        ties.push(mismatch.widget.with("still works"));
    }
    let caption = plain(mismatch.values.before.split_once('"').unwrap_or_default().1);
    let is_command =
        mismatch.role.map(Role::family) == Some(Role::Button) && !caption.is_empty() && !sounds_like_closing(&caption);
    if mismatch.kind == Kind::Missing && is_command {
        // One command, gone from both its menu and its toolbar.
        ties.push(kind.and(mismatch.window).with(&caption));
    }
    ties
}
