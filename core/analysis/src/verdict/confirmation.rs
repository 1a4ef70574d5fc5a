//! Whether a mismatch has recurred often enough to rule out chance.
//!
//! A race that both versions have looks like a regression until BEFORE shows its other outcome. With an even race,
//! AFTER losing and BEFORE winning three more times in a row happens once in 64; if AFTER loses only sometimes, it must
//! lose eight times, or four in the full number of tries, while BEFORE never does.

use std::collections::BTreeSet;

use patchwalk_model::patch::Reach;
use serde::{Deserialize, Serialize};

use super::{Occurrence, Suspect};
use crate::Severity;
use crate::compare::{Kind, Mismatch};
use crate::evidence::Evidence;
use crate::graph::Graph;
use crate::rules::Proof;
use crate::rules::thresholds::confirmation::{
    LAUNCHES_BEYOND_CHANCE, LAUNCHES_IF_ON_THE_SCREEN, LAUNCHES_IF_STEADY, LAUNCHES_IF_STRUCTURAL, MAX_TRIES,
    MISSES_ON_THE_SCREEN, OCCURRENCES_IF_INTERMITTENT, OCCURRENCES_IF_RARE, SHORT_SCRIPT, TRIGGERS_TRIED,
};
use crate::trace::{At, Purpose};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ConfirmationStatus {
    Confirmed,
    Unconfirmed,
    /// It recurs, but only a running BEFORE could show that the update is to blame.
    Undecidable,
    Flaky,
}

impl ConfirmationStatus {
    fn of(proof: Proof) -> Self {
        match proof {
            Proof::Steady | Proof::Recurring | Proof::SecondStep | Proof::OwnVersions => Self::Confirmed,
            Proof::TooFewTries => Self::Unconfirmed,
            Proof::BeyondTheBaseline => Self::Undecidable,
            Proof::DidNotRecur => Self::Flaky,
        }
    }
}

/// In how many launches a finding showed, of those that tried for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Recurrence {
    /// The launches that showed it.
    pub seen: usize,
    /// Those that took its steps.
    pub tries: usize,
}

/// Sets a suspect's status, and puts the occurrence that earned it first.
pub(super) fn weigh(suspect: &mut Suspect<'_>, evidence: &Evidence) {
    let mut triggers = BTreeSet::new();
    let leads = (0..suspect.occurrences.len()).filter(|index| triggers.insert(suspect.occurrences[*index].trigger));
    let mut verdicts: Vec<_> =
        leads.map(|index| (suspect.weigh(&suspect.occurrences[index], evidence), index)).collect();
    let mut rank = 0;
    verdicts.retain(|((proof, _), _)| {
        rank += 1;
        rank <= TRIGGERS_TRIED || ConfirmationStatus::of(*proof) == ConfirmationStatus::Confirmed
    });
    let ((proof, recurrence), index) = *verdicts
        .iter()
        .min_by_key(|((proof, _), _)| ConfirmationStatus::of(*proof))
        .expect("a suspect has an occurrence");
    suspect.occurrences[..=index].rotate_right(1);
    // Each shorter occurrence starts afresh, so the effort as a whole needs a bound too.
    let is_exhausted = evidence.replays.spent_on(suspect.key, Purpose::Replay) >= TRIGGERS_TRIED * MAX_TRIES;
    suspect.recurrence = recurrence;
    suspect.proof = match ConfirmationStatus::of(proof) {
        ConfirmationStatus::Unconfirmed if is_exhausted => Proof::DidNotRecur,
        ConfirmationStatus::Confirmed if is_beyond_a_baseline(suspect, evidence) => Proof::BeyondTheBaseline,
        _ => proof,
    };
    suspect.status = ConfirmationStatus::of(suspect.proof);
}

/// A crash that only AFTER has counts without being confirmed.
pub(super) fn is_crash_of_after_alone(suspect: &Suspect<'_>, evidence: &Evidence) -> bool {
    let mismatch = suspect.mismatch();
    let is_old = (mismatch.kind == Kind::Exception && evidence.failures.thrown_by_before.contains(&mismatch.spot))
        || suspect.best().is_a_shared_hang(evidence);
    mismatch.severity == Severity::Crash && mismatch.role.is_none() && !is_old
}

/// Real applications throw now and then from races between their threads, and stall on a busy machine. So one or two
/// exceptions or hangs are as likely to be chance as to be the update's doing. They are no finding, but no run with one
/// is clean.
pub(super) fn may_be_a_shared_race(suspect: &Suspect<'_>, evidence: &Evidence) -> bool {
    let launches = suspect.occurrences.iter().map(|occurrence| occurrence.at.tour).collect::<BTreeSet<_>>().len();
    let has_always_recurred = suspect.recurrence.seen > 1 && suspect.recurrence.seen == suspect.recurrence.tries;
    let may_be_chance =
        suspect.mismatch().kind == Kind::Exception || suspect.best().hung_side(&evidence.tours).is_some();
    may_be_chance && launches < LAUNCHES_BEYOND_CHANCE && !has_always_recurred
}

/// A baseline has two or three launches of BEFORE, on steps that were fixed before AFTER was known.
fn is_beyond_a_baseline(suspect: &Suspect<'_>, evidence: &Evidence) -> bool {
    let (Some(baseline), mismatch) = (&evidence.settings.baseline, suspect.mismatch()) else { return false };
    let is_sound = |occurrence: &Occurrence<'_>| {
        let trace = evidence.tours.trace(occurrence.at.tour);
        let steps = &trace.steps[..=occurrence.at.step];
        let was_left_behind = steps.iter().any(|step| step.is_detour && step.acts.after.is_none());
        let events = steps.iter().filter(|step| step.acts.before.is_some()).count();
        !was_left_behind && trace.request.witnessed.is_some_and(|witnessed| events <= witnessed)
    };
    match mismatch.severity {
        Severity::Crash => false,
        _ if mismatch.is_of_looks() && baseline.is_foreign => true,
        // The first edition kept a document as its bytes, and only the beginning of a long file.
        _ if evidence.settings.edition == 0 && mismatch.kind.is_of_output() && is_read_otherwise(mismatch) => true,
        _ if suspect.recurrence.seen < suspect.recurrence.tries => true,
        _ => !mismatch.is_structural() && !suspect.occurrences.iter().any(is_sound),
    }
}

/// Whether a difference is grave, and came in a step that ran changed code which few others do.
pub fn points_at_the_patch(mismatch: &Mismatch, reach: &Reach, graph: &Graph) -> bool {
    mismatch.severity >= Severity::Broken && !mismatch.is_of_looks() && graph.is_particular(reach)
}

/// Whether a launch has run and read nothing changed up to a step, so that a difference there is likelier to be noise.
fn is_apart_from_the_patch(at: At, evidence: &Evidence) -> bool {
    let (changes, steps) = (&evidence.settings.changes, &evidence.tours.trace(at.tour).steps[..=at.step]);
    !changes.files.is_empty() && changes.unguided.is_none() && steps.iter().all(|step| step.reach.is_empty())
}

fn is_read_otherwise(output: &Mismatch) -> bool {
    let old = &output.values.before;
    ["[content.xml]", "[[Content_Types].xml]", " bytes with the hash ", "%PDF", "… #"]
        .iter()
        .any(|sign| old.contains(sign))
}

impl Suspect<'_> {
    /// In how many launches it must show, if it never stays away.
    pub fn launches_needed(&self, occurrence: &Occurrence<'_>, evidence: &Evidence) -> usize {
        let mismatch = occurrence.mismatch();
        let is_chancy = occurrence.is_a_shared_hang(evidence) || self.may_be_in_motion(occurrence, evidence);
        let launches = match mismatch.is_structural() {
            _ if is_chancy => OCCURRENCES_IF_INTERMITTENT,
            _ if mismatch.is_on_the_screen() => LAUNCHES_IF_ON_THE_SCREEN,
            true => LAUNCHES_IF_STRUCTURAL,
            false => LAUNCHES_IF_STEADY,
        };
        launches + usize::from(is_apart_from_the_patch(occurrence.at, evidence))
    }

    fn weigh(&self, occurrence: &Occurrence<'_>, evidence: &Evidence) -> (Proof, Recurrence) {
        // Later tours take AFTER's own way, so this cannot recur; that the way works is proof enough.
        let mismatch = occurrence.mismatch();
        let is_beyond_chance =
            mismatch.severity < Severity::Crash && (mismatch.is_of_presence() || mismatch.kind == Kind::Sent);
        if is_beyond_chance && evidence.lacking_second_step(occurrence.at).is_some() {
            return (Proof::SecondStep, Recurrence { seen: 1, tries: 1 });
        }
        if mismatch.is_of_version() {
            return (Proof::OwnVersions, Recurrence { seen: 1, tries: 1 });
        }
        let is_a_shared_hang = occurrence.is_a_shared_hang(evidence);
        let enough = self.launches_needed(occurrence, evidence);
        let is_alike = |other: &&Occurrence<'_>| {
            other.trigger == occurrence.trigger && other.mismatch().values == occurrence.mismatch().values
        };
        let launches =
            self.occurrences.iter().filter(is_alike).map(|other| other.at.tour).collect::<BTreeSet<_>>().len();
        if launches >= enough && self.is_steady(occurrence, evidence) {
            return (Proof::Steady, Recurrence { seen: launches, tries: launches });
        }
        // What depends on state is judged on the very same steps.
        let same_trigger = self.occurrences.iter().filter(|other| other.trigger == occurrence.trigger);
        let recurs = |recurrence: &Recurrence| {
            let Recurrence { seen, tries } = *recurrence;
            // Laying out and painting race in every toolkit, and a rare loss says nothing of the update. Nor does a
            // rare hang, if both versions have some.
            let is_a_glitch = ((mismatch.severity <= Severity::Visual || mismatch.is_of_looks() || is_a_shared_hang)
                && 2 * seen < tries)
                || (mismatch.is_on_the_screen() && tries - seen >= MISSES_ON_THE_SCREEN);
            let is_frequent =
                seen >= OCCURRENCES_IF_INTERMITTENT || (seen >= OCCURRENCES_IF_RARE && tries >= MAX_TRIES);
            (seen >= enough && seen == tries) || (is_frequent && !is_a_glitch)
        };
        if let Some(recurrence) = same_trigger.map(|other| self.recurrence_at(other.at, evidence)).find(recurs) {
            return (Proof::Recurring, recurrence);
        }
        let (script, recurrence) = (occurrence.script(&evidence.tours), self.recurrence_at(occurrence.at, evidence));
        let tries = recurrence.tries.max(evidence.replays.times_ordered(occurrence.alone, &script));
        let hopeless_after = match recurrence.seen {
            seen if mismatch.is_on_the_screen() => seen + MISSES_ON_THE_SCREEN,
            1 if script.len() > SHORT_SCRIPT => 4,
            1 => 8,
            2 => 14,
            _ => MAX_TRIES,
        };
        (
            if tries >= hopeless_after { Proof::DidNotRecur } else { Proof::TooFewTries },
            Recurrence { tries, ..recurrence },
        )
    }

    /// Whether either side has had different looks there after the same steps. The frames of a spinner differ between
    /// the sides in nearly every launch, and BEFORE needs a few to show enough of them for a mask.
    fn may_be_in_motion(&self, occurrence: &Occurrence<'_>, evidence: &Evidence) -> bool {
        let (mismatch, peers) = (occurrence.mismatch(), evidence.replays.peers(occurrence.at));
        let is_unlike =
            |other: &Occurrence<'_>| peers.contains(&other.at) && other.mismatch().values != mismatch.values;
        mismatch.is_of_looks() && (evidence.noise.has_mask(mismatch) || self.occurrences.iter().any(is_unlike))
    }

    fn shows_at(&self, at: At) -> bool {
        let first = self.episodes.partition_point(|episode| episode.start.tour < at.tour);
        self.episodes[first..]
            .iter()
            .take_while(|episode| episode.start.tour == at.tour)
            .any(|episode| episode.covers(at))
    }

    fn recurrence_at(&self, at: At, evidence: &Evidence) -> Recurrence {
        let could_show = |peer: &&At| !self.mismatch().is_on_the_screen() || evidence.tours.step(**peer).is_screened;
        let peers = evidence.replays.peers(at).iter().filter(could_show);
        Recurrence { seen: peers.clone().filter(|peer| self.shows_at(**peer)).count(), tries: peers.count() }
    }

    /// Whether the mismatch has followed its trigger every time, whatever came before.
    pub fn is_steady(&self, occurrence: &Occurrence<'_>, evidence: &Evidence) -> bool {
        let Some(occasions) = occurrence.trigger.and_then(|trigger| evidence.performances.get(&trigger)) else {
            return false;
        };
        let has_window = |at: &At| evidence.tours[at.tour].windows[at.step].contains(&occurrence.mismatch().window);
        let needs_window = has_window(&occurrence.at);
        occurrence.alone.is_none()
            && occasions.iter().filter(|at| !needs_window || has_window(at)).all(|at| self.shows_at(*at))
    }
}
