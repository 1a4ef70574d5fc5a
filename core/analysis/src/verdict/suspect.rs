//! Everything known about one mismatch, across all tours.

use std::collections::BTreeMap;

use super::{ConfirmationStatus, Recurrence, confirmation};
use crate::Severity;
use crate::compare::{Ending, Episode, Facts, Hidden, Kind, Mismatch, Stretch, route};
use crate::evidence::{Evidence, Tours};
use crate::rules::Proof;
use crate::state::{EventKey, IncidentKind, MismatchKey, Side, Status};
use crate::trace::At;

/// The step of an episode that a reader should be led to.
#[derive(Clone, Copy)]
pub struct Occurrence<'a> {
    pub at: At,
    pub stretch: &'a Stretch,
    /// The event that brought it about, or none at the start.
    pub trigger: Option<EventKey>,
    /// The only side that ran, if any.
    pub alone: Option<Side>,
}

impl<'a> Occurrence<'a> {
    fn of(episode: &Episode<'a>, tours: &Tours) -> Self {
        // A menu is a click away, but nobody can look into a hidden window.
        let in_window = episode.stretches.iter().find(|stretch| stretch.mismatches[0].hidden != Hidden::HiddenWindow);
        let stretch = *in_window.unwrap_or(&episode.stretches[0]);
        let at = At { step: stretch.steps.start, ..episode.start };
        Self { at, stretch, trigger: tours.step(at).aim, alone: tours.trace(at.tour).request.alone }
    }

    pub fn mismatch(&self) -> &'a Mismatch {
        &self.stretch.mismatches[0]
    }

    /// The side whose events led to it.
    pub fn lead(&self) -> Side {
        self.alone.unwrap_or(Side::Before)
    }

    /// The side that has stopped responding, if that is what differs.
    pub fn hung_side(&self, tours: &Tours) -> Option<Side> {
        let is_hung = |side: &Side| self.mismatch().kind == Kind::Status && tours.state(self.at, *side).is_hung();
        Side::BOTH.into_iter().find(is_hung)
    }

    /// Whether it is a hang, in a run in which the other side has hung too.
    pub fn is_a_shared_hang(&self, evidence: &Evidence) -> bool {
        self.hung_side(&evidence.tours).is_some_and(|side| evidence.failures.has_hung[side.other()])
    }

    pub fn script(&self, tours: &Tours) -> Vec<EventKey> {
        tours.trace(self.at.tour).script(self.at.step)
    }
}

pub struct Suspect<'a> {
    pub key: MismatchKey,
    pub episodes: Vec<Episode<'a>>,
    /// The most telling first: in sight, on its own, after the fewest steps.
    pub occurrences: Vec<Occurrence<'a>>,
    pub status: ConfirmationStatus,
    pub proof: Proof,
    pub recurrence: Recurrence,
}

impl<'a> Suspect<'a> {
    pub fn best(&self) -> &Occurrence<'a> {
        &self.occurrences[0]
    }

    pub fn mismatch(&self) -> &'a Mismatch {
        self.best().mismatch()
    }

    pub fn ended(&self, ending: Ending) -> bool {
        self.episodes.iter().any(|episode| episode.ending == ending)
    }
}

/// The mismatches that the oracle sees and that nothing explains.
pub fn suspects<'a>(evidence: &'a Evidence) -> Vec<Suspect<'a>> {
    let mut by_key: BTreeMap<MismatchKey, Vec<Episode<'_>>> = BTreeMap::new();
    for episode in (0..evidence.tours.len()).flat_map(|tour| evidence.episodes(tour)) {
        let is_spurious = is_of_a_wrong_pair(&episode, evidence)
            || has_closed_its_last_window(&episode, &evidence.tours)
            || is_asked_at_another_time(&episode, &evidence.tours)
            || (episode.mismatch().kind != Kind::Sent && is_uneven(episode.start, &evidence.tours));
        if is_attributable(&episode, evidence) && !is_spurious {
            by_key.entry(episode.mismatch().key).or_default().push(episode);
        }
    }
    let is_stale = |episodes: &[Episode<'_>]| {
        episodes.iter().all(|episode| episode.first_seen().is_none())
            && episodes.iter().any(|episode| episode.ending == Ending::Refreshed)
    };
    by_key.retain(|_, episodes| episodes.iter().any(|episode| evidence.detects(episode)) && !is_stale(episodes));
    let suspect = |(key, mut episodes): (MismatchKey, Vec<Episode<'a>>)| {
        // A harmless form of a difference must not confirm a harmful one.
        let worst = episodes.iter().map(|episode| episode.mismatch().severity).max();
        episodes.retain(|episode| Some(episode.mismatch().severity) == worst);
        let mut occurrences: Vec<_> = episodes.iter().map(|episode| Occurrence::of(episode, &evidence.tours)).collect();
        occurrences.sort_by_key(|occurrence| {
            (
                occurrence.mismatch().hidden == Hidden::HiddenWindow,
                occurrence.stretch.follows.is_some(),
                occurrence.at.step,
                occurrence.at.tour,
            )
        });
        let mut suspect = Suspect {
            key,
            episodes,
            occurrences,
            status: ConfirmationStatus::Unconfirmed,
            proof: Proof::TooFewTries,
            recurrence: Recurrence::default(),
        };
        confirmation::weigh(&mut suspect, evidence);
        suspect
    };
    by_key.into_iter().map(suspect).collect()
}

/// Whether Patchwalk hindered one side alone in a step, so that what came to differ there is its own doing.
fn is_uneven(at: At, tours: &Tours) -> bool {
    let has = |side: Side, kind: IncidentKind| tours.state(at, side).incidents.iter().any(|one| one.kind == kind);
    has(Side::Before, IncidentKind::Unread) != has(Side::After, IncidentKind::Unread)
        || (has(Side::After, IncidentKind::Awaited) && !has(Side::Before, IncidentKind::Awaited))
}

/// A version may ask early, and keep the answer.
fn is_asked_at_another_time(episode: &Episode<'_>, tours: &Tours) -> bool {
    let Some(Facts::Unasked { request }) = episode.mismatch().facts.as_deref() else { return false };
    let steps = tours.trace(episode.start.tour).steps.iter().take(episode.start.step + 2);
    let mut incidents = steps.flat_map(|step| &step.states.after.incidents);
    !tours.step(episode.start).acts.is_full() && episode.start.step > 0
        || is_uneven(episode.start, tours)
        || incidents.any(|one| one.kind == IncidentKind::Query && route(&one.name) == route(request))
}

/// What two different controls did differently says nothing about either.
fn is_of_a_wrong_pair(episode: &Episode<'_>, evidence: &Evidence) -> bool {
    episode.mismatch().severity < Severity::Crash
        && evidence.was_mispaired(episode.start)
        && evidence.lacking_second_step(episode.start).is_none()
}

/// One side had fewer windows, which is a mismatch of its own, and quit in good order when both closed one.
fn has_closed_its_last_window(episode: &Episode<'_>, tours: &Tours) -> bool {
    let (at, earlier) = (episode.start, At { step: episode.start.step.saturating_sub(1), ..episode.start });
    let shown = |at: At, side: Side| tours.state(at, side).visible_windows().count();
    let has_quit = |side: Side| {
        matches!(tours.state(at, side).status, Status::Exited { code: Some(0), .. })
            && shown(earlier, side) < shown(earlier, side.other())
            && shown(at, side.other()) < shown(earlier, side.other())
    };
    episode.mismatch().kind == Kind::Status && Side::BOTH.into_iter().any(has_quit)
}

/// A crash of AFTER while it ran alone is the update's doing only behind a control that the update added.
fn is_attributable(episode: &Episode<'_>, evidence: &Evidence) -> bool {
    let (trace, mismatch) = (evidence.tours.trace(episode.start.tour), episode.mismatch());
    if trace.request.alone.is_none() {
        return true;
    }
    let is_new = |key: EventKey| {
        evidence.graphs.before.event(key).is_none()
            && evidence.graphs.after.event(key).is_some_and(|event| !event.matching.is_shared)
    };
    let is_added = |key: &EventKey| {
        is_new(*key) && evidence.graphs.after.event(*key).is_some_and(|event| event.matching.was_alone)
    };
    let is_old_fault = mismatch.kind == Kind::Exception && evidence.failures.thrown_by_before.contains(&mismatch.spot);
    let script = trace.script(episode.start.step);
    !is_old_fault && script.last().is_some_and(|trigger| is_new(*trigger)) && script.iter().any(is_added)
}
