//! The parts of a step: acting, waiting for the outcome, and reading it.

use std::time::{Duration, Instant};

use anyhow::Result;
use patchwalk_core::state::{Action, Node, Snapshot, Status};
use serde_json::json;

use super::input::{self, Gesture};
use super::reading::Reader;
use super::settling::{settle, settle_under};
use super::tab::Tab;
use super::visit::{Interruption, Visit, unless_interrupted};
use crate::driver::Pace;
use crate::stopwatch::Stage;

/// A page that is gone whenever it is to be read, this many times in a row, keeps reloading.
const TRIES_AT_READING: u32 = 5;
/// A page whose clock stands still, and whose requests are all answered, does nothing however long one waits.
const QUIET_WITHOUT_FEEDS: Duration = Duration::from_millis(20);
/// Time for a main process to get a page's message, and to read a file or two.
const MAIN_PROCESS_PAUSE: Duration = Duration::from_millis(30);
/// How long an application may outlive its last window.
const EXIT_TIMEOUT: Duration = Duration::from_secs(3);

/// Performs an event and settles. Gives false, having done nothing, if a person could no longer do it.
pub(super) fn act_on_page(
    visit: &mut Visit<'_>,
    session: &str,
    path: &[usize],
    control: &Node,
    action: Action,
    text: &str,
) -> Result<bool> {
    let gesture = Stage::Input.time(|| Gesture::toward(visit, session, path, action));
    let Some(mut gesture) = unless_interrupted(gesture)?.flatten() else {
        return Ok(false);
    };
    if unless_interrupted(gesture.inform_guard(control, action, text))?.is_none()
        || unless_interrupted(Stage::Input.time(|| gesture.perform(action, text)))? == Some(false)
    {
        return Ok(false);
    }
    let (frame, point, began) = (gesture.frame().to_owned(), gesture.point, Instant::now());
    let keeps_pointer = settle_under(visit, point.as_ref().map(|point| (frame.as_str(), point)))?;
    // What has moved under the pointer depends on the layout, and must not open by chance.
    if point.is_some() && !keeps_pointer && !visit.is_stopped_by_a_question() {
        unless_interrupted(input::park_pointer(visit, session))?;
        settle(visit)?;
    }
    Stage::Settling.add(began.elapsed());
    Ok(true)
}

pub(super) fn settled(visit: &mut Visit<'_>, reader: &mut Reader, pace: Pace) -> Result<Snapshot> {
    if visit.site.is_none() {
        await_main_process(visit)?;
    }
    let until = Instant::now() + if visit.has_feeds { pace.quiet } else { pace.quiet.min(QUIET_WITHOUT_FEEDS) };
    visit.wait_while(|_| Instant::now() < until)?;
    settle(visit)?;
    read(visit, reader)
}

/// An application's main process answers the protocol on the thread that answers its pages, so after them.
fn await_main_process(visit: &mut Visit<'_>) -> Result<()> {
    let until = Instant::now() + MAIN_PROCESS_PAUSE;
    visit.wait_while(|_| Instant::now() < until)?;
    unless_interrupted(visit.call("", "Browser.getVersion", json!({}))).map(drop)
}

pub(super) fn read(visit: &mut Visit<'_>, reader: &mut Reader) -> Result<Snapshot> {
    if visit.tabs.is_empty() {
        let until = Instant::now() + if visit.site.is_some() { Duration::ZERO } else { EXIT_TIMEOUT };
        visit.wait_while(|visit| visit.tabs.is_empty() && Instant::now() < until)?;
        if visit.tabs.is_empty() {
            return Ok(Snapshot::ended(Status::Exited { code: Some(0), output: String::new() }));
        }
        settle(visit)?;
    }
    for _ in 1..TRIES_AT_READING {
        if let Some(windows) = unless_interrupted(Stage::Snapshot.time(|| reader.read(visit)))? {
            return Ok(Snapshot { windows, ..Snapshot::default() });
        }
        let until = Instant::now() + visit.hang_limit / TRIES_AT_READING;
        visit.wait_while(|visit| visit.tabs.iter().any(Tab::is_between_documents) && Instant::now() < until)?;
        settle(visit)?;
    }
    match reader.read(visit).map_err(|error| error.downcast()) {
        Ok(windows) => Ok(Snapshot { windows, ..Snapshot::default() }),
        Err(Ok(Interruption::Gone(stack))) => Ok(Snapshot::ended(Status::Hung { stack })),
        Err(error) => Err(error.map_or_else(|error| error, Into::into)),
    }
}
