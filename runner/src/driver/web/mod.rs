//! The driver for web and Electron applications: Chromium, over its DevTools pipe. See `docs/web-driver.md`.

mod address;
mod browser;
mod connection;
mod downloads;
mod exception;
mod guard;
mod input;
mod opening;
mod payload;
mod prompt;
mod protocol;
mod reading;
mod script;
mod settling;
mod step;
mod stored;
mod tab;
mod traffic;
mod uploads;
mod visit;

use std::io::Cursor;
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use patchwalk_core::gallery::Photo;
use patchwalk_core::geometry::Rect;
use patchwalk_core::patch::Reach;
use patchwalk_core::screen::{Area, Capture, Encoded};
use patchwalk_core::state::{Action, Incident, Interner, Role, Snapshot, StartFailure, Status};
use serde::Deserialize;
use serde_json::{Value, json};

use self::browser::Browser;
pub(crate) use self::browser::Browsers;
use self::guard::Look;
use self::reading::{Origin, Reader};
use self::step::{act_on_page, read, settled};
use self::stored::Stored;
use self::visit::{Interruption, Visit, unless_interrupted};
use super::{Conditions, Driver, Pace};
use crate::reach::Scripts;
use crate::sandbox::{Program, Scratch};
use crate::site::{Exits, Servers, Site, Storage};

/// An application that shows nothing gets this many steps of its own time, for a splash screen to end.
const STEPS_OF_STARTING: usize = 15;
/// How long a browser may take to end a tour.
const LEAVING_TIMEOUT: Duration = Duration::from_secs(3);

pub(crate) struct Web<'a> {
    /// Present until the driver is dropped.
    visit: Option<Visit<'a>>,
    reader: Reader,
    hosted: Option<Hosted<'a>>,
    status: Status,
}

/// A site, in one of Patchwalk's own browsers.
struct Hosted<'a> {
    site: &'a Site,
    /// What the browser begins with, and what the site has there by now.
    storage: Storage,
    stored: Stored,
    servers: Servers,
    browsers: &'a Browsers,
}

impl<'a> Web<'a> {
    pub fn of_site(
        site: &'a Site,
        server: Option<&Program>,
        storage: &Storage,
        home: Option<&Path>,
        browsers: &'a Browsers,
        conditions: Conditions,
        interner: &Arc<Mutex<Interner>>,
    ) -> Result<Self> {
        let storage = stored::inherited(storage, home, site)?;
        let hosted = Some(Hosted { site, storage, stored: Stored::default(), servers: site.start(server)?, browsers });
        let visit = Some(Visit::new(browsers.take(&site.browser)?, Some(site), conditions));
        Ok(Self { visit, reader: Reader::new(interner), hosted, status: Status::Running })
    }

    pub fn of_application(program: &Program, conditions: Conditions, interner: &Arc<Mutex<Interner>>) -> Result<Self> {
        let visit = Some(Visit::new(Browser::of_application(program)?, None, conditions));
        Ok(Self { visit, reader: Reader::new(interner), hosted: None, status: Status::Running })
    }

    pub fn looking_for(mut self, scripts: Option<&'a Scripts>) -> Self {
        self.visit.iter_mut().for_each(|visit| visit.coverage.scripts = scripts);
        self
    }

    /// Does some work, and turns whatever the application then does into a snapshot.
    fn observe(
        &mut self,
        pace: Pace,
        work: impl FnOnce(&mut Visit<'a>, &mut Reader, Option<&mut Hosted<'a>>) -> Result<Option<Snapshot>>,
    ) -> Result<Option<Snapshot>> {
        // An application that hung may have come back.
        if !matches!(self.status, Status::Running | Status::Hung { .. }) {
            return Ok(Some(Snapshot::ended(self.status.clone())));
        }
        let visit = self.visit.as_mut().context("the tour is over")?;
        (visit.hang_limit, visit.dice) = (pace.hang_limit, pace.dice);
        let mut snapshot = match work(visit, &mut self.reader, self.hosted.as_mut()).map_err(|error| error.downcast()) {
            Ok(None) => return Ok(None),
            Ok(Some(snapshot)) => snapshot,
            Err(Ok(Interruption::Ended(status))) => Snapshot::ended(status),
            Err(Ok(other)) => return Err(anyhow!("cannot read the page: {other}")),
            Err(Err(error)) => return Err(error),
        };
        if let Some(hosted) = self.hosted.as_mut().filter(|_| snapshot.is_running()) {
            snapshot = hosted.servers.ended()?.map_or(snapshot, Snapshot::ended);
        }
        let storing = self.hosted.as_mut().and_then(|hosted| hosted.stored.follow(self.reader.local_storage.take()?));
        snapshot.incidents = visit.take_incidents().into_iter().chain(storing).collect();
        match &mut self.hosted {
            Some(hosted) => snapshot.incidents.extend(hosted.servers.take_incidents()?),
            None => {
                snapshot.incidents.extend(visit.browser.sandbox.take_launches()?);
                snapshot.incidents.extend(visit.browser.sandbox.probe()?);
            }
        }
        if snapshot.is_running() {
            visit.order_coverage();
        }
        self.status = snapshot.status.clone();
        Ok(Some(snapshot))
    }

    /// The session of the tab in front, unless a question or the application's end keeps it from being drawn.
    fn front_tab(&mut self) -> Option<(&mut Visit<'a>, String)> {
        let visit =
            self.visit.as_mut().filter(|visit| self.status == Status::Running && !visit.is_stopped_by_a_question())?;
        let session = visit.tabs.iter().rfind(|tab| tab.has_had_a_document())?.session.clone();
        Some((visit, session))
    }

    fn first_snapshot(&mut self, limit: Duration, pace: Pace) -> Result<Snapshot> {
        let snapshot = self
            .observe(pace, |visit, reader, hosted| {
                if let Some(Hosted { site, storage, servers, .. }) = hosted {
                    if let Some(status) = servers.wait_until_ready(limit)? {
                        bail!(Interruption::Ended(status));
                    }
                    visit.browser.gateway.iter().for_each(|gateway| gateway.lead_to(servers.exits()));
                    opening::open_site(visit, site, storage)?;
                } else {
                    opening::await_window(visit, limit)?;
                }
                for _ in 1..STEPS_OF_STARTING {
                    visit.begin_step();
                    let snapshot = settled(visit, reader, pace)?;
                    if snapshot.windows.iter().any(|window| window.offers_an_action()) {
                        return Ok(Some(snapshot));
                    }
                }
                settled(visit, reader, pace).map(Some)
            })?
            .context("a start cannot be refused")?;
        let error_page = snapshot.windows.first().filter(|page| page.role == Role::Alert && page.is_a_page());
        let (cause, reason, output) = match (&snapshot.status, error_page) {
            (Status::Exited { code, output }, _) => (
                StartFailure::Exited,
                format!("exited with status {} before it showed a window", code.unwrap_or_default()),
                output.clone(),
            ),
            (_, Some(page)) => (
                StartFailure::Other,
                format!("opens with an error: {}", page.children[0].caption().to_lowercase()),
                self.hosted.iter().map(|hosted| hosted.servers.output()).collect(),
            ),
            (Status::Running, _)
                if !snapshot.is_hindered() && snapshot.windows.iter().all(|window| window.children.is_empty()) =>
            {
                (
                    StartFailure::NoWidget,
                    "shows no widget".to_owned(),
                    snapshot.incidents.iter().map(account_of).collect::<Vec<_>>().join("\n"),
                )
            }
            _ => return Ok(snapshot),
        };
        self.status = Status::NotStarted { cause, reason, output };
        Ok(Snapshot::ended(self.status.clone()))
    }
}

impl Driver for Web<'_> {
    fn start(&mut self, limit: Duration, pace: Pace) -> Result<Snapshot> {
        let mut snapshot = self.first_snapshot(limit, pace)?;
        match (&self.hosted, &self.visit) {
            (Some(hosted), _) => snapshot.incidents.extend(hosted.servers.hooks()),
            (None, visit) => snapshot.incidents.extend(visit.iter().flat_map(|visit| visit.browser.sandbox.hooks())),
        }
        Ok(snapshot)
    }

    fn look(&mut self, pace: Pace) -> Result<Snapshot> {
        self.observe(pace, |visit, reader, _| settled(visit, reader, pace).map(Some))?
            .context("a look cannot be refused")
    }

    fn perform(&mut self, path: &[usize], action: Action, text: &str, pace: Pace) -> Result<Option<Snapshot>> {
        self.observe(pace, |visit, reader, _| {
            let Some((origin, window)) = reader.latest.get(path[0]).cloned() else { return Ok(None) };
            let widget = path[1..].iter().fold(&window, |above, index| above.children.get(*index).unwrap_or(above));
            let was_shut = visit.traffic.guard.is_shut();
            visit.traffic.guard.end_step(&Vec::from_iter(reader.latest.iter().map(|(_, window)| window.clone())));
            visit.begin_step();
            match origin {
                Origin::Prompt { session } => {
                    // Pages ask before they do something grave, and the script that asked has yet to go on.
                    let is_grave = was_shut || prompt::agrees(&window, widget);
                    visit.traffic.guard.begin_step(widget, if is_grave { Look::Removing } else { Look::Editing }, text);
                    unless_interrupted(input::answer_prompt(visit, &session, widget, action, text))?;
                }
                Origin::Page { session, index } => {
                    if !act_on_page(visit, &session, &[&[index], &path[1..]].concat(), widget, action, text)? {
                        return Ok(None);
                    }
                    if pace.quiet.is_zero() && visit.site.is_some() {
                        return read(visit, reader).map(Some);
                    }
                }
            }
            settled(visit, reader, pace).map(Some)
        })
    }

    fn set_logging_in(&mut self, is_logging_in: bool) {
        self.visit.iter_mut().for_each(|visit| visit.traffic.guard.set_logging_in(is_logging_in));
    }

    fn take_reach(&mut self) -> Reach {
        self.visit.as_mut().map(Visit::take_reach).unwrap_or_default()
    }

    fn memory(&self) -> u64 {
        match (&self.hosted, &self.visit) {
            (Some(hosted), _) => hosted.servers.memory(),
            (None, visit) => visit.iter().map(|visit| visit.browser.sandbox.memory()).sum(),
        }
    }

    fn log(&self) -> String {
        match (&self.hosted, &self.visit) {
            (Some(hosted), _) => hosted.servers.log(),
            (None, visit) => visit.iter().map(|visit| visit.browser.sandbox.log()).collect(),
        }
    }

    fn tokens(&self) -> Vec<String> {
        self.visit.iter().flat_map(|visit| visit.traffic.tokens.iter().cloned()).collect()
    }

    fn photograph(&mut self) -> Option<Photo> {
        let (visit, session) = self.front_tab()?;
        let area = rect(&visit.ask_tab(&session, "screenBox", json!([[]]))?)?;
        Some(Photo { area, png: visit.screenshot(&session, true)?.into() })
    }

    fn locate(&mut self, path: &[usize]) -> Option<Rect> {
        let (Origin::Page { session, index }, _) = self.reader.latest.get(path[0]).cloned()? else { return None };
        let (visit, _) = self.front_tab().filter(|(_, front)| *front == session)?;
        let path = [&[index], &path[1..]].concat();
        rect(&visit.ask_tab(&session, "screenBox", json!([path]))?)
    }

    fn capture(&mut self) -> Option<Capture> {
        let (visit, session) = self.front_tab()?;
        let file = visit.screenshot(&session, false)?;
        let (width, height) = png::Decoder::new(Cursor::new(&file)).read_header_info().ok()?.size();
        Some(Capture { area: Rect::new(0.0, 0.0, width.into(), height.into()), pixels: Encoded::Png(file) })
    }

    fn areas(&mut self, rows: Range<i32>) -> Vec<Area> {
        let Some((visit, front)) = self.front_tab() else { return Vec::new() };
        let answer = visit.ask_tab(&front, "areas", json!([rows]));
        let mut areas: Vec<Area> =
            answer.and_then(|json| serde_json::from_str(json.as_str()?).ok()).unwrap_or_default();
        let is_its_page =
            |(origin, _): &(Origin, _)| matches!(origin, Origin::Page { session, .. } if *session == front);
        // An error page is given other widgets than its own.
        let page = self
            .reader
            .latest
            .iter()
            .position(is_its_page)
            .filter(|page| self.reader.latest[*page].1.role != Role::Alert);
        let Some(page) = page else { return Vec::new() };
        areas.iter_mut().filter_map(|area| area.path.first_mut()).for_each(|window| *window += page);
        areas
    }

    fn quit(&mut self) -> Result<Option<Scratch>> {
        let Some(hosted) = &mut self.hosted else { return Ok(None) };
        let leavings = hosted.stored.leave()?;
        hosted.servers.leave(leavings.path())?;
        Ok(Some(leavings))
    }
}

fn rect(answer: &Value) -> Option<Rect> {
    Rect::deserialize(answer).ok()
}

fn account_of(incident: &Incident) -> String {
    match incident.detail.as_str() {
        "" => incident.words(),
        stack => stack.to_owned(),
    }
}

impl Drop for Web<'_> {
    fn drop(&mut self) {
        let (Some(mut visit), Some(hosted)) = (self.visit.take(), &self.hosted) else { return };
        visit.browser.gateway.iter().for_each(|gateway| gateway.lead_to(Exits::default()));
        (visit.hang_limit, visit.tabs) = (LEAVING_TIMEOUT, Vec::new());
        let browser_context = visit.browser_context.take();
        let is_clean = browser_context
            .is_none_or(|id| visit.call("", "Target.disposeBrowserContext", json!({"browserContextId": id})).is_ok());
        // A page that hung would keep a processor busy.
        if is_clean && !matches!(self.status, Status::Hung { .. }) {
            hosted.browsers.put_back(visit.browser);
        }
    }
}
