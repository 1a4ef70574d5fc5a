//! Waits until every frame of every tab has finished what an event began.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use super::visit::{STEP_MILLIS, Visit, own_failure, unless_interrupted};

/// Whatever is still going on after this long is taken for endless.
const TIMEOUT: Duration = Duration::from_secs(20);
/// Frames may keep each other busy.
const MAX_ECHOES: usize = 8;

/// The kinds of work that the pages have learned never to end, so that only one tour waits for each.
static ENDLESS: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Report {
    is_settled: bool,
    has_stirred: bool,
    has_feeds: bool,
    keeps_pointer: bool,
    downloads: usize,
    endless: Vec<String>,
}

pub(super) fn settle(visit: &mut Visit<'_>) -> Result<()> {
    settle_under(visit, None).map(drop)
}

/// Says whether the pointer, which is at a point of a frame, is then still on what it was used on.
pub(super) fn settle_under(visit: &mut Visit<'_>, pointer: Option<(&str, &Value)>) -> Result<bool> {
    let (deadline, mut echoes, mut keeps_pointer) = (Instant::now() + TIMEOUT, 0, false);
    let may_wait = |visit: &Visit<'_>| !visit.is_stopped_by_a_question() && Instant::now() < deadline;
    let mut failure = None;
    while may_wait(visit) {
        visit.wait_while(|visit| visit.is_busy() && may_wait(visit))?;
        let tabs =
            visit.tabs.iter().map(|tab| tab.frames_inside_out().into_iter().map(|frame| (tab.session.clone(), frame)));
        let (frames, activity_count): (Vec<_>, _) = (tabs.flatten().collect(), visit.activity_count);
        let (mut is_settled, mut has_stirred) = (true, false);
        (keeps_pointer, failure) = (false, None);
        for (session, frame) in &frames {
            let point = pointer.filter(|(own, _)| own == frame).map(|(_, point)| point);
            let arguments = json!([visit.time() + STEP_MILLIS - 1, *ENDLESS.lock().unwrap(), point]);
            let outcome = visit.ask(session, frame, "settle", arguments);
            failure = failure.or(own_failure(&outcome));
            let Some(report) = unless_interrupted(outcome)? else {
                has_stirred = true;
                continue;
            };
            let report: Report = serde_json::from_value(report).unwrap_or_default();
            ENDLESS.lock().unwrap().extend(report.endless);
            (0..report.downloads).for_each(|_| visit.expect_newcomer());
            visit.has_feeds |= report.has_feeds;
            keeps_pointer |= report.keeps_pointer;
            is_settled &= report.is_settled;
            has_stirred |= report.has_stirred && frames.len() > 1;
        }
        echoes += usize::from(is_settled);
        let is_calm = !has_stirred && visit.activity_count == activity_count && !visit.is_busy();
        if is_settled && (is_calm || echoes > MAX_ECHOES) {
            break;
        }
    }
    failure.inspect(|failure| visit.note_own_failure(failure));
    Ok(keeps_pointer)
}
