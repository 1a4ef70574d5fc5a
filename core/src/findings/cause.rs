//! Groups mismatches by what caused them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use super::{Severity, Standing, Suspect};
use crate::evidence::Evidence;
use crate::graph::EventClass;
use crate::oracle::{Comparer, Kind, Mismatch, Veil};
use crate::state::words::{plain, sounds_like_closing};
use crate::state::{Action, Key, Pair, Prop, Role, Side};
use crate::trace::At;

/// The mismatches that one finding stands for.
pub struct Cause<'a> {
    /// The root first.
    pub members: Vec<Suspect<'a>>,
    /// The event that brought it about changed nothing in AFTER.
    pub is_inert: bool,
    /// A doubtful match that behaved like its partner: the control was only renamed.
    pub is_renaming: bool,
}

impl<'a> Cause<'a> {
    pub fn root(&self) -> &Suspect<'a> {
        &self.members[0]
    }

    pub fn severity(&self) -> Severity {
        match (self.is_renaming, self.is_inert) {
            (true, _) => Severity::Info,
            (_, true) => Severity::Broken,
            _ => self.root().mismatch().severity,
        }
    }
}

/// The causes, worst first, and the doubtfully matched events that proved right.
pub fn causes<'a>(mut suspects: Vec<Suspect<'a>>, evidence: &Evidence) -> (Vec<Cause<'a>>, BTreeSet<Key>) {
    let mut probe = Probe { evidence, comparer: evidence.comparer(), changes: FxHashMap::default() };
    let trusted = probe.trusted_events(&suspects);
    let is_trusted = |mismatch: &Mismatch| {
        mismatch.kind == Kind::Missing
            && mismatch.stand_in.is_some()
            && doubtful_events(mismatch.widget).any(|event| trusted.contains(&event))
    };
    let is_refuted = |event: Key| {
        !trusted.contains(&event) && evidence.graphs.before.event(event).is_some_and(|event| event.is_doubtful)
    };
    // What two different controls did differently says nothing about either.
    suspects.retain(|suspect| !suspect.sightings.iter().all(|sighting| sighting.trigger.is_some_and(is_refuted)));
    let renamed: BTreeSet<_> = suspects
        .iter()
        .map(Suspect::mismatch)
        .filter(|mismatch| is_trusted(mismatch))
        .map(|mismatch| &mismatch.values.before)
        .collect();
    suspects.retain(|suspect| {
        let mismatch = suspect.mismatch();
        mismatch.kind != Kind::Added || mismatch.stand_in.as_ref().is_none_or(|old| !renamed.contains(old))
    });

    let upheavals: BTreeSet<_> =
        suspects.iter().filter(|suspect| is_upheaval(suspect.mismatch())).filter_map(occasion).collect();
    let (mut groups, mut first_with_tie) = (UnionFind::new(suspects.len()), FxHashMap::default());
    for (index, suspect) in suspects.iter().enumerate() {
        let ties = if is_trusted(suspect.mismatch()) { Vec::new() } else { probe.ties(suspect, &upheavals) };
        for tie in ties {
            groups.union(index, *first_with_tie.entry(tie.nth(suspect.standing as usize)).or_insert(index));
        }
    }
    let mut grouped: BTreeMap<usize, Vec<Suspect<'a>>> = BTreeMap::new();
    for (suspect, group) in suspects.into_iter().zip(groups.into_labeling()) {
        grouped.entry(group).or_default().push(suspect);
    }
    let mut causes: Vec<_> = grouped
        .into_values()
        .map(|mut members| {
            members.sort_by_key(|member| (Reverse(member.mismatch().severity), order(member)));
            let root = members[0].mismatch();
            let is_inert = root.severity == Severity::Changed && !is_upheaval(root) && probe.is_inert(&members[0]);
            Cause { is_inert, is_renaming: is_trusted(root), members }
        })
        .collect();
    causes.sort_by_key(|cause| (Reverse(cause.severity()), cause.root().best().at.step, order(cause.root())));
    (causes, trusted)
}

/// Whole applications before windows before widgets, and those as they stand on the screen.
fn order(suspect: &Suspect<'_>) -> (bool, bool, Key, Option<usize>, Kind, Key) {
    let mismatch = suspect.mismatch();
    let widget = mismatch.places.first().map(|(_, place)| place.widget);
    (mismatch.role.is_some(), !mismatch.is_of_window(), mismatch.window, widget, mismatch.kind, suspect.key)
}

fn doubtful_events(widget: Key) -> impl Iterator<Item = Key> {
    [Action::Click, Action::Select].into_iter().map(move |action| widget.with(action.code()))
}

/// A mismatch that explains whatever else went differently in the same step.
fn is_upheaval(mismatch: &Mismatch) -> bool {
    mismatch.is_of_window() || matches!(mismatch.kind, Kind::Status | Kind::Exception | Kind::Fixed)
}

fn occasion(suspect: &Suspect<'_>) -> Option<(Key, Standing)> {
    Some((suspect.best().trigger?, suspect.standing))
}

/// Looks at what the event of a step did to one side.
struct Probe<'a> {
    evidence: &'a Evidence,
    comparer: Comparer,
    changes: FxHashMap<(At, Side), bool>,
}

impl Probe<'_> {
    /// Mismatches that have a tie in common have one cause.
    fn ties(&mut self, suspect: &Suspect<'_>, upheavals: &BTreeSet<(Key, Standing)>) -> Vec<Key> {
        let (sighting, mismatch) = (suspect.best(), suspect.mismatch());
        let kind = Key::of(&format!("{:?} {}", mismatch.kind, mismatch.severity));
        let change = kind.with(&mismatch.values.before).with(&mismatch.values.after);
        let trigger = sighting.trigger.unwrap_or_default();
        let mut ties = match mismatch.kind {
            Kind::Missing | Kind::Added => vec![mismatch.cluster],
            // One theme, or one new layout.
            Kind::Differs(Prop::Font | Prop::Foreground | Prop::Background) => vec![change],
            Kind::Differs(prop) if prop.is_geometry() => vec![mismatch.window.with("layout")],
            Kind::Differs(Prop::Index | Prop::Class | Prop::Id | Prop::Icon | Prop::Tooltip) => {
                vec![kind.and(mismatch.window)]
            }
            Kind::Differs(Prop::Selected | Prop::Checked) if sighting.trigger.is_some() => {
                vec![kind.and(trigger).and(mismatch.window)]
            }
            Kind::Differs(_) => vec![change.and(trigger)],
            // One throw, reached in several ways.
            Kind::Exception | Kind::Fixed => {
                vec![change.with(
                    mismatch.detail.lines().find(|line| line.trim_start().starts_with("at ")).unwrap_or_default(),
                )]
            }
            _ => Vec::new(),
        };
        if mismatch.severity == Severity::Info && mismatch.role.is_some() && mismatch.kind != Kind::Added {
            ties.push(mismatch.widget.with("still works"));
        }
        let caption = plain(mismatch.values.before.split_once('"').unwrap_or_default().1);
        if mismatch.kind == Kind::Missing
            && mismatch.role.map(Role::family) == Some(Role::Button)
            && !caption.is_empty()
            && !sounds_like_closing(&caption)
        {
            // One command, gone from both its menu and its toolbar.
            ties.push(kind.and(mismatch.window).with(&caption));
        }
        if sighting.trigger.is_some() && (is_upheaval(mismatch) || self.was_there(suspect)) {
            if occasion(suspect).is_some_and(|occasion| upheavals.contains(&occasion)) {
                ties.push(trigger);
            } else if mismatch.severity >= Severity::Changed {
                ties.push(if self.is_inert(suspect) { trigger } else { trigger.with(&mismatch.severity.to_string()) });
            }
        }
        ties
    }

    /// Whether the widget's window was open already, so that the event changed it rather than brought it up.
    fn was_there(&self, suspect: &Suspect<'_>) -> bool {
        let (at, mismatch) = (suspect.best().at, suspect.mismatch());
        let is_page = suspect.best().trigger.and_then(|trigger| self.evidence.graphs.before.event(trigger)?.class)
            == Some(EventClass::MenuOpen);
        let windows = &self.evidence.tours[at.tour].windows;
        let is_new_window =
            windows[at.step].contains(&mismatch.window) && !windows[at.step - 1].contains(&mismatch.window);
        !is_page
            && !is_new_window
            && (mismatch.kind != Kind::Added || windows[at.step] == windows[at.step - 1])
            && mismatch.veil != Veil::HiddenWindow
    }

    fn is_inert(&mut self, suspect: &Suspect<'_>) -> bool {
        let at = suspect.best().at;
        self.evidence.step(at).acts.is_full() && !self.changed(at, Side::After) && self.changed(at, Side::Before)
    }

    /// Whether the step at `at` made any difference to one side, menus and noise aside.
    fn changed(&mut self, at: At, side: Side) -> bool {
        let Self { evidence, comparer, changes } = self;
        *changes.entry((at, side)).or_insert_with(|| {
            let states = Pair::new(evidence.state(At { step: at.step - 1, ..at }, side), evidence.state(at, side));
            let acted = evidence.step(at).acts[side].as_ref().and_then(|act| evidence.graphs[side].event(act.event));
            let is_effect = |change: &Mismatch| {
                // The toolkit moves the check mark, whatever the application then does.
                let is_own_mark =
                    change.kind == Kind::Differs(Prop::Checked) && change.role == acted.map(|event| event.role);
                let is_passing = change.role == Some(Role::Popup) || change.kind == Kind::Fixed;
                !is_own_mark && !is_passing && !evidence.noise.varies(change.spot)
            };
            comparer.compare(states).mismatches.iter().any(is_effect)
        })
    }

    /// A doubtful match is right if the two controls had an effect, and the same one, or opened the same window.
    fn trusted_events(&mut self, suspects: &[Suspect<'_>]) -> BTreeSet<Key> {
        let evidence = self.evidence;
        let doubtful = evidence.graphs.before.events().filter(|event| event.is_doubtful);
        let trials = doubtful.filter_map(|event| Some((event.key, *evidence.performances.get(&event.key)?.first()?)));
        let passed = trials.filter(|(_, at)| {
            let born = suspects.iter().flat_map(|suspect| &suspect.episodes).filter(|episode| episode.start == *at);
            let harm: Vec<_> = born
                .map(|episode| episode.mismatch())
                .filter(|mismatch| mismatch.severity >= Severity::Changed)
                .collect();
            let windows = &evidence.tours[at.tour].windows;
            let is_inside_new_window = |mismatch: &&Mismatch| {
                !is_upheaval(mismatch)
                    && mismatch.kind != Kind::Differs(Prop::Text)
                    && !windows[at.step - 1].contains(&mismatch.window)
            };
            harm.len() <= 2 && harm.iter().all(is_inside_new_window) && self.changed(*at, Side::Before)
        });
        passed.map(|(event, _)| event).collect()
    }
}
