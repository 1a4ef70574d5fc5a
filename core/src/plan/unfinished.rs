//! What is left to do, which keeps a run from being clean.

use super::explore::{defaults, required, tries, wanted};
use super::suite::Suite;
use super::{RipTargets, old_settings, survey, written};
use crate::evidence::Evidence;
use crate::graph::Event;
use crate::settings::Criterion;
use crate::state::Side;
use crate::state::words::{count, quote};

/// Why the rip, or the coverage that was asked for, is not finished.
pub fn unfinished(evidence: &Evidence) -> Vec<String> {
    let is_played = evidence.settings.baseline.is_some();
    let open = |alone: Option<Side>| {
        let targets = RipTargets::all(alone);
        let has_a_chance = |event: &Event| !is_played && targets.misses(event, evidence) < tries(event);
        wanted(evidence, targets).filter(|event| event.is_feasible || has_a_chance(event)).count()
    };
    let mut reasons = Vec::new();
    match open(None) + open(Some(Side::Before)) {
        0 => {}
        events => reasons.push(format!("{} could be performed but went untested", count(events, "event"))),
    }
    match open(Some(Side::After)) {
        0 => {}
        events => reasons.push(format!("{} that only the new version has went untested", count(events, "event"))),
    }
    let is_shut_out = |event: &&Event| event.is_there_at_start && event.was_blocked && !event.is_feasible;
    if let Some(event) = evidence.graphs.before.events().find(is_shut_out).filter(|_| reasons.is_empty()) {
        reasons.push(format!("no tour got past the dialog in front of the window {}", quote(&event.window_title)));
    }
    reasons.extend(written::unfinished(evidence));
    // The rest was for the baseline to do.
    if is_played {
        return reasons;
    }
    if reasons.is_empty() && !Suite::Answers.pending(evidence, 0..RipTargets::ROUTED_TRIES).is_empty() {
        reasons.push("not every answer to every question was tried".to_owned());
    }
    if reasons.is_empty() && survey::goal(evidence).is_some() {
        reasons.push("the controls that were disabled have not had a second look".to_owned());
    }
    if reasons.is_empty() && defaults(evidence, 1).is_some() {
        reasons.push("not every dialog was confirmed as it stands".to_owned());
    }
    if reasons.is_empty() && old_settings::plan(evidence).is_some() {
        reasons.push("the new version was not started on the old version's settings".to_owned());
    }
    if let Some(suite) = required(&evidence.settings) {
        // What the graph allows may be impossible in every state; only what was seen to be possible is owed.
        let is_owed = !suite.owed(evidence, RipTargets::ROUTED_TRIES..usize::MAX).is_empty();
        if is_owed || !suite.pending(evidence, 0..RipTargets::ROUTED_TRIES).is_empty() {
            let criterion = evidence.settings.coverage.unwrap_or(Criterion::Event);
            reasons.push(format!("not all the tests for {criterion} coverage were run"));
        }
    }
    reasons
}
