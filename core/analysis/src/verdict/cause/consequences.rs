//! Mismatches that only ever come together with another one.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Ties;
use crate::Severity;
use crate::compare::{Kind, Mismatch};
use crate::evidence::Evidence;
use crate::rules::Tie;
use crate::rules::thresholds::consequences::{CUTS, SHORT_SCRIPT};
use crate::state::{EventKey, Key, MismatchKey, Role, WidgetKey};
use crate::trace::{At, Purpose};
use crate::verdict::{Occurrence, Suspect};

/// The steps over which an event had left the sides with different content, and the key of that mismatch.
type Divergence = (Range<usize>, MismatchKey);

pub(super) struct Consequences {
    /// Where AFTER threw an exception, showed an error or had a request fail, and the key of that mismatch.
    failures: BTreeMap<At, MismatchKey>,
    /// For each tour and window.
    divergences: FxHashMap<(usize, WidgetKey), Vec<Divergence>>,
}

impl Consequences {
    pub fn new(suspects: &[Suspect<'_>]) -> Self {
        let is_failure =
            |own: &Mismatch| matches!(own.kind, Kind::Exception | Kind::FailedRequest) || own.is_new_error_dialog();
        let failures = suspects.iter().filter(|suspect| is_failure(suspect.mismatch()));
        let moments = failures.flat_map(|failure| {
            let steps = failure
                .episodes
                .iter()
                .flat_map(|episode| (episode.start.step..episode.end).map(|step| At { step, ..episode.start }));
            steps.map(|at| (at, failure.key))
        });
        let mut divergences = FxHashMap::<_, Vec<_>>::default();
        for suspect in suspects.iter().filter(|suspect| is_of_content(suspect.mismatch())) {
            for episode in suspect.episodes.iter().filter(|episode| episode.start.step > 0) {
                let place = (episode.start.tour, episode.mismatch().window);
                divergences.entry(place).or_default().push((episode.start.step..episode.end, suspect.key));
            }
        }
        Self { failures: moments.filter(|(at, _)| at.step > 0).collect(), divergences }
    }

    pub fn ties(&self, suspect: &Suspect<'_>, evidence: &Evidence) -> Ties {
        let (best, mismatch) = (suspect.best(), suspect.mismatch());
        let mut ties = Vec::from_iter(answer(suspect, evidence).map(|dialog| (Tie::TypedText, dialog)));
        // A new message may come of a failure, but a new control does not.
        if mismatch.role.is_none() || (mismatch.severity == Severity::Info && mismatch.role != Some(Role::Label)) {
            return ties;
        }
        // Closing an error that only one side shows is no event of its own.
        let closed = |occurrence: &Occurrence<'_>| {
            let earlier = At { step: occurrence.at.step.checked_sub(1)?, ..occurrence.at };
            self.failures.get(&earlier).filter(|_| occurrence.trigger.is_none())
        };
        if suspect.occurrences.iter().all(|occurrence| closed(occurrence).is_some()) {
            ties.extend(closed(best).map(|failure| (Tie::AfterAFailure, failure.0)));
        }
        // One exception may be thrown after many events, and leave other work undone each time.
        if suspect.occurrences.iter().all(|occurrence| self.failures.contains_key(&occurrence.at)) {
            ties.push((Tie::AfterAFailure, self.failures[&best.at].0));
        }
        if best.trigger.is_none_or(|trigger| !evidence.performances.contains_key(&trigger))
            || suspect.is_steady(best, evidence)
        {
            return ties;
        }
        // What an event shows only in some state is one fault of that state, even in a window that it opens.
        ties.push((Tie::SameState, mismatch.window.with("state").nth(best.at.tour).nth(best.at.step)));
        // A fault of its own would have been seen without the other one, once needless steps were cut.
        let is_cut = best.at.step <= SHORT_SCRIPT || evidence.replays.spent_on(suspect.key, Purpose::Shorten) >= CUTS;
        let always = |cause: &dyn Fn(&Occurrence<'_>) -> Option<MismatchKey>| {
            cause(best).filter(|_| is_cut && suspect.occurrences.iter().all(|occurrence| cause(occurrence).is_some()))
        };
        if mismatch.severity <= Severity::Changed {
            ties.extend(always(&|occurrence| self.divergence(occurrence)).map(|earlier| (Tie::GrewOutOf, earlier.0)));
        }
        ties.extend(
            always(&|occurrence| self.failure_just_before(occurrence)).map(|failure| (Tie::AfterAFailure, failure.0)),
        );
        ties
    }

    fn failure_just_before(&self, occurrence: &Occurrence<'_>) -> Option<MismatchKey> {
        let since = At { step: occurrence.at.step.saturating_sub(SHORT_SCRIPT), ..occurrence.at };
        self.failures.range(since..occurrence.at).next_back().map(|(_, key)| *key)
    }

    /// The oldest difference of content that the window had as the event was performed.
    fn divergence(&self, occurrence: &Occurrence<'_>) -> Option<MismatchKey> {
        let all = self.divergences.get(&(occurrence.at.tour, occurrence.mismatch().window))?;
        let open = all.iter().filter(|(steps, _)| steps.start < occurrence.at.step && occurrence.at.step <= steps.end);
        open.min_by_key(|(steps, key)| (steps.start, *key)).map(|(_, key)| *key)
    }
}

/// If the content is in a dialog that only typed text can bring up: a key for that dialog as the answer to its form.
/// It is all made of that text, so which of its widgets differ depends on what happened to be typed.
pub(super) fn answer(suspect: &Suspect<'_>, evidence: &Evidence) -> Option<Key> {
    let (at, mismatch, graph) = (suspect.best().at, suspect.mismatch(), &evidence.graphs.before);
    let is_data = is_of_content(mismatch) || (mismatch.is_of_presence() && mismatch.role.is_some_and(Role::is_member));
    let windows = &evidence.tours[at.tour].windows[..=at.step];
    let opening = 1 + windows.iter().rposition(|open| !open.contains(&mismatch.window)).filter(|_| is_data)?;
    let step = evidence.tours.trace(at.tour).steps[..=at.step].get(opening)?;
    let opener = graph.event(step.acts.before.as_ref()?.event).filter(|opener| !opener.reach.is_enabled_at_first)?;
    let is_typing = |enabler: &EventKey| graph.event(*enabler).is_some_and(|enabler| enabler.action.types());
    let is_dialog = graph.all_events().any(|event| event.widget == mismatch.window && event.role == Role::Dialog);
    (is_dialog && opener.reach.enablers.iter().any(is_typing)).then(|| mismatch.window.and(opener.widget))
}

fn is_of_content(mismatch: &Mismatch) -> bool {
    matches!(mismatch.kind, Kind::Differs(_)) && mismatch.severity == Severity::Changed
}
