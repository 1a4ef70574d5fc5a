//! Whether a mismatch has recurred often enough to rule out chance.
//!
//! A race that both versions have looks like a regression until BEFORE shows its other outcome. With an even race,
//! AFTER losing and BEFORE winning three more times in a row happens once in 64; if AFTER loses only sometimes, it must
//! lose eight times, or four in the full number of tries, while BEFORE never does.

use std::collections::BTreeSet;

use super::{Recurrence, Severity, Sighting, Suspect};
use crate::evidence::Evidence;
use crate::oracle::Kind;
use crate::trace::{At, Purpose};

const LAUNCHES_IF_STRUCTURAL: usize = 3;
const LAUNCHES_IF_STEADY: usize = 4;
const SIGHTINGS_IF_INTERMITTENT: usize = 8;
const SIGHTINGS_IF_RARE: usize = 4;
const MOST_TRIES: usize = 24;
/// Scripts up to this length are cheap, and get more chances to show a rare fault again.
const SHORT_SCRIPT: usize = 12;
/// One fluke must not speak for a mismatch that another event brings about every time.
const TRIGGERS_TRIED: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Confirmed,
    Unconfirmed,
    /// It recurs, but only a running BEFORE could show that the update is to blame.
    Undecidable,
    Flaky,
}

/// Sets a suspect's standing, and puts the sighting that earned it first.
pub(super) fn weigh(suspect: &mut Suspect<'_>, evidence: &Evidence) {
    let mut triggers = BTreeSet::new();
    let leads = (0..suspect.sightings.len()).filter(|index| triggers.insert(suspect.sightings[*index].trigger));
    let mut verdicts: Vec<_> = leads.map(|index| (suspect.weigh(&suspect.sightings[index], evidence), index)).collect();
    let mut rank = 0;
    verdicts.retain(|((standing, _), _)| {
        rank += 1;
        rank <= TRIGGERS_TRIED || *standing == Standing::Confirmed
    });
    let ((standing, recurrence), index) =
        *verdicts.iter().min_by_key(|((standing, _), _)| *standing).expect("a suspect has a sighting");
    suspect.sightings[..=index].rotate_right(1);
    // Each shorter sighting starts afresh, so the effort as a whole needs a bound too.
    let is_exhausted = evidence.replays.spent_on(suspect.key, Purpose::Replay) >= TRIGGERS_TRIED * MOST_TRIES;
    suspect.recurrence = recurrence;
    suspect.standing = match standing {
        Standing::Unconfirmed if is_exhausted => Standing::Flaky,
        Standing::Confirmed if is_beyond_a_baseline(suspect, evidence) => Standing::Undecidable,
        standing => standing,
    };
}

/// A baseline has two or three launches of BEFORE, on steps that were fixed before AFTER was known.
fn is_beyond_a_baseline(suspect: &Suspect<'_>, evidence: &Evidence) -> bool {
    let (Some(baseline), mismatch) = (&evidence.settings.baseline, suspect.mismatch()) else { return false };
    let is_sound = |sighting: &Sighting<'_>| {
        let trace = evidence.trace(sighting.at.tour);
        let steps = &trace.steps[..=sighting.at.step];
        let was_left_behind = steps.iter().any(|step| step.is_detour && step.acts.after.is_none());
        let events = steps.iter().filter(|step| step.acts.before.is_some()).count();
        !was_left_behind && trace.errand.witnessed.is_some_and(|witnessed| events <= witnessed)
    };
    match mismatch.severity {
        Severity::Crash => false,
        Severity::Visual if baseline.is_foreign => true,
        _ if suspect.recurrence.seen < suspect.recurrence.tries => true,
        _ => !mismatch.is_structural() && !suspect.sightings.iter().any(is_sound),
    }
}

impl Suspect<'_> {
    fn weigh(&self, sighting: &Sighting<'_>, evidence: &Evidence) -> (Standing, Recurrence) {
        // Later tours take AFTER's own way, so this cannot recur; that the way works is proof enough.
        let mismatch = sighting.mismatch();
        let is_beyond_chance =
            mismatch.severity < Severity::Crash && (mismatch.is_of_presence() || mismatch.kind == Kind::Sent);
        if is_beyond_chance && evidence.lacking_second_step(sighting.at).is_some() {
            return (Standing::Confirmed, Recurrence { seen: 1, tries: 1 });
        }
        let is_a_shared_hang = sighting.is_a_shared_hang(evidence);
        let enough = match mismatch.is_structural() {
            _ if is_a_shared_hang || self.may_be_in_motion(sighting, evidence) => SIGHTINGS_IF_INTERMITTENT,
            true => LAUNCHES_IF_STRUCTURAL,
            false => LAUNCHES_IF_STEADY,
        };
        let is_alike = |other: &&Sighting<'_>| {
            other.trigger == sighting.trigger && other.mismatch().values == sighting.mismatch().values
        };
        let launches = self.sightings.iter().filter(is_alike).map(|other| other.at.tour).collect::<BTreeSet<_>>().len();
        if launches >= enough && self.is_steady(sighting, evidence) {
            return (Standing::Confirmed, Recurrence { seen: launches, tries: launches });
        }
        // What depends on state is judged on the very same steps.
        let same_trigger = self.sightings.iter().filter(|other| other.trigger == sighting.trigger);
        let recurs = |recurrence: &Recurrence| {
            let Recurrence { seen, tries } = *recurrence;
            // Laying out and painting race in every toolkit, and a rare loss says nothing of the update. Nor does a
            // rare hang, if both versions have some.
            let is_a_glitch = (mismatch.severity <= Severity::Visual || is_a_shared_hang) && 2 * seen < tries;
            let is_frequent = seen >= SIGHTINGS_IF_INTERMITTENT || (seen >= SIGHTINGS_IF_RARE && tries >= MOST_TRIES);
            (seen >= enough && seen == tries) || (is_frequent && !is_a_glitch)
        };
        if let Some(recurrence) = same_trigger.map(|other| self.recurrence_at(other.at, evidence)).find(recurs) {
            return (Standing::Confirmed, recurrence);
        }
        let (script, recurrence) = (sighting.script(evidence), self.recurrence_at(sighting.at, evidence));
        let tries = recurrence.tries.max(evidence.replays.times_ordered(sighting.alone, &script));
        let hopeless_after = match recurrence.seen {
            1 if script.len() > SHORT_SCRIPT => 4,
            1 => 8,
            2 => 14,
            _ => MOST_TRIES,
        };
        (
            if tries >= hopeless_after { Standing::Flaky } else { Standing::Unconfirmed },
            Recurrence { tries, ..recurrence },
        )
    }

    /// Whether either side has had different looks there after the same steps. The frames of a spinner differ between
    /// the sides in nearly every launch, and BEFORE needs a few to show enough of them for a mask.
    fn may_be_in_motion(&self, sighting: &Sighting<'_>, evidence: &Evidence) -> bool {
        let (mismatch, peers) = (sighting.mismatch(), evidence.replays.peers(sighting.at));
        let is_unlike = |other: &Sighting<'_>| peers.contains(&other.at) && other.mismatch().values != mismatch.values;
        mismatch.severity == Severity::Visual
            && (evidence.noise.has_mask(mismatch) || self.sightings.iter().any(is_unlike))
    }

    fn shows_at(&self, at: At) -> bool {
        let first = self.episodes.partition_point(|episode| episode.start.tour < at.tour);
        self.episodes[first..]
            .iter()
            .take_while(|episode| episode.start.tour == at.tour)
            .any(|episode| episode.covers(at))
    }

    fn recurrence_at(&self, at: At, evidence: &Evidence) -> Recurrence {
        let peers = evidence.replays.peers(at);
        Recurrence { seen: peers.iter().filter(|peer| self.shows_at(**peer)).count(), tries: peers.len() }
    }

    /// Whether the mismatch has followed its trigger every time, whatever came before.
    pub fn is_steady(&self, sighting: &Sighting<'_>, evidence: &Evidence) -> bool {
        let Some(occasions) = sighting.trigger.and_then(|trigger| evidence.performances.get(&trigger)) else {
            return false;
        };
        let has_window = |at: &At| evidence.tours[at.tour].windows[at.step].contains(&sighting.mismatch().window);
        let needs_window = has_window(&sighting.at);
        sighting.alone.is_none()
            && occasions.iter().filter(|at| !needs_window || has_window(at)).all(|at| self.shows_at(*at))
    }
}
