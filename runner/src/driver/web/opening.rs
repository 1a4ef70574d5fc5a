//! Brings up the first page of a tour.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use patchwalk_core::state::{StartFailure, Status};
use serde_json::{Value, json};

use super::connection::text;
use super::downloads;
use super::protocol::{Navigation, Target};
use super::settling::settle;
use super::visit::{Interruption, Visit, unless_interrupted};
use crate::failure::Failure;
use crate::site::{Site, Storage};

/// Opens a site in a context of the browser that shares nothing with earlier tours.
pub(super) fn open_site(visit: &mut Visit<'_>, site: &Site, storage: &Storage) -> Result<()> {
    let browser_context: Target =
        visit.query("", "Target.createBrowserContext", json!({})).map_err(|error| match error.downcast() {
            Ok(Interruption::Ended(status)) => {
                let failure =
                    Failure::new(format!("Chromium {} as it starts", status.words()), "run `patchwalk doctor`");
                failure.with_output(&visit.browser.sandbox.output()).into()
            }
            Ok(other) => other.into(),
            Err(error) => error,
        })?;
    let id = &browser_context.browser_context_id;
    visit.await_shared_workers();
    visit.browser_context.clone_from(id);
    visit.send("", "Browser.setDownloadBehavior", allowing_downloads(json!({"browserContextId": id})));
    let permissions = json!(["clipboardReadWrite", "clipboardSanitizedWrite"]);
    visit.send("", "Browser.grantPermissions", json!({"browserContextId": id, "permissions": permissions}));
    if !storage.cookies.is_empty() {
        visit.call("", "Storage.setCookies", json!({"browserContextId": id, "cookies": storage.cookies}))?;
    }
    let tab =
        json!({"url": "about:blank", "browserContextId": id, "enableBeginFrameControl": visit.browser.draws_on_demand});
    visit.call("", "Target.createTarget", tab)?;
    let deadline = Instant::now() + visit.hang_limit;
    visit.wait_while(|visit| visit.tabs.is_empty() && Instant::now() < deadline)?;
    let Some(session) = visit.tabs.first().map(|tab| tab.session.clone()) else { bail!("Chromium opened no tab") };

    let stored: Value =
        storage.origins.iter().map(|stored| (stored.origin.clone(), json!(stored.local_storage))).collect();
    let seeding = json!({"source": format!("__patchwalk.store({stored})")});
    let seeding = visit.call(&session, "Page.addScriptToEvaluateOnNewDocument", seeding)?;
    let load =
        unless_interrupted(visit.query::<Navigation>(&session, "Page.navigate", json!({"url": site.url.as_str()})))?;
    if let Some(error) = load.and_then(|load| load.error_text) {
        let (cause, reason) = match visit.traffic.incidents.last().filter(|launch| launch.name == "browser") {
            Some(launch) => (StartFailure::OtherSite, format!("leads to another site, {}", launch.message)),
            None if error.contains("SOCKS") => (StartFailure::Other, "cannot be reached".to_owned()),
            None => (StartFailure::Other, format!("does not load ({error})")),
        };
        bail!(Interruption::Ended(Status::NotStarted { cause, reason, output: String::new() }));
    }
    settle(visit)?;
    // Otherwise logging out would be undone by the next page.
    visit.send(&session, "Page.removeScriptToEvaluateOnNewDocument", seeding);
    Ok(())
}

/// Waits for the first window of an application that has a browser of its own.
pub(super) fn await_window(visit: &mut Visit<'_>, limit: Duration) -> Result<()> {
    visit.send("", "Browser.setDownloadBehavior", allowing_downloads(json!({})));
    let deadline = Instant::now() + limit;
    let has_page = |visit: &Visit<'_>| visit.tabs.iter().any(|tab| !tab.frames_inside_out().is_empty());
    while Instant::now() < deadline {
        visit.wait_while(|visit| !has_page(visit) && Instant::now() < deadline)?;
        settle(visit)?;
        let first = visit.tabs.iter().find(|tab| tab.has_had_a_document());
        let Some((session, frame)) = first.map(|tab| (tab.session.clone(), tab.target.clone())) else { continue };
        match unless_interrupted(visit.ask(&session, &frame, "arrival", json!([])))?.as_ref().map(text) {
            _ if visit.is_stopped_by_a_question() => return Ok(()),
            Some("first") if visit.tabs.iter().any(|tab| tab.session == session && tab.has_navigated) => return Ok(()),
            // Its scripts ran, or were asked for, before they could be watched.
            Some("first" | "late") => {
                visit.take_incidents();
                visit.tab(&session)?.expect_navigation(&frame);
                unless_interrupted(visit.call(&session, "Page.reload", json!({})))?;
            }
            _ => {}
        }
    }
    let reason =
        format!("showed no window within {} s, or its launcher does not pass arguments on", limit.as_secs_f32());
    bail!(Interruption::Ended(Status::NotStarted {
        cause: StartFailure::NoPage,
        reason,
        output: visit.browser.sandbox.output()
    }))
}

fn allowing_downloads(mut scope: Value) -> Value {
    (scope["behavior"], scope["downloadPath"]) = ("allowAndName".into(), downloads::FOLDER.into());
    scope["eventsEnabled"] = true.into();
    scope
}
