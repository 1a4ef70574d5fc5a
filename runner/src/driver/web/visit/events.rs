//! Hands each of the browser's events to whatever it concerns.

use std::time::Instant;

use super::{Visit, drawing};
use crate::driver::web::exception;
use crate::driver::web::input::{MOUSE, parking};
use crate::driver::web::protocol::{Evaluation, Event, FrameChange};

const BROWSER_SCHEMES: &[&str] = &["http", "https", "about", "blob", "data", "javascript", "file"];

impl Visit<'_> {
    pub(super) fn observe(&mut self, session: &str, event: &Event) {
        let may_be_of_a_worker = matches!(event, Event::Attached(_) | Event::BindingCalled { .. })
            || (self.workers.iter().any(|worker| worker == session)
                && matches!(event, Event::ExceptionThrown(_) | Event::ExceptionRevoked(_) | Event::Logged(_)));
        if let Some(tab) = self.tabs.iter_mut().find(|tab| tab.session == session) {
            self.activity_count += usize::from(tab.observe(event));
            self.traffic.observe(event);
        } else if !session.is_empty() && !may_be_of_a_worker {
            return;
        }
        match event {
            Event::Attached(new) => self.attach(&new.session_id, &new.target_info),
            Event::Detached(old) => {
                self.tabs.retain(|tab| tab.session != old.session_id);
                self.end_coverage(&old.session_id);
                self.activity_count += 1;
            }
            Event::RequestPaused(paused) => {
                let tab = self.tabs.iter().position(|tab| paused.frame_id == tab.target);
                let has_stayed = self.traffic.direct(paused, tab.is_some(), &mut self.browser.connection);
                if tab.is_some_and(|tab| tab > 0 && !has_stayed && !self.tabs[tab].has_navigated) {
                    self.close(&paused.frame_id);
                }
            }
            Event::AuthRequired(paused) => self.traffic.authenticate(paused, &mut self.browser.connection),
            Event::NavigationRequested(navigation) => self.observe_navigation(session, navigation),
            Event::FrameNavigated { frame } if frame.parent_id.is_none() => self.traffic.guard.note_new_document(),
            Event::BindingCalled { name, .. } if name == drawing::BINDING => {
                self.tab(session).into_iter().for_each(|tab| tab.drawing.want());
            }
            Event::BindingCalled { payload, .. } => self.note_held_message(payload),
            Event::WindowOpen {} => self.expect_newcomer(),
            Event::DownloadBegins(download) => {
                self.downloads.begin(download);
                self.welcome_newcomer();
            }
            Event::DownloadProgress(download) => {
                if let Some(download) =
                    self.downloads.progress(download, self.browser.sandbox.root(), self.conditions.clock)
                {
                    self.traffic.note_launch("download", &download);
                }
            }
            Event::ExceptionThrown(Evaluation { exception_details: Some(details), .. }) => {
                let incident = exception::incident(&details.exception, &details.text);
                self.exceptions.push((Some(details.exception_id), incident));
            }
            Event::Logged(call) => self.exceptions.extend(exception::logged(call).map(|one| (None, one))),
            Event::ExceptionRevoked(details) => self.exceptions.retain(|(id, _)| *id != Some(details.exception_id)),
            Event::Paused(pause) => self.note_pause(session, &pause.call_frames),
            _ => {}
        }
    }

    fn observe_navigation(&mut self, session: &str, FrameChange { url, disposition, frame_id, .. }: &FrameChange) {
        let scheme = url.split(':').next().unwrap_or_default();
        if !BROWSER_SCHEMES.contains(&scheme) && self.site.is_some() {
            self.traffic.note_launch("xdg-open", url);
        } else if let (Ok(tab), "currentTab") = (self.tab(session), disposition.as_str()) {
            tab.expect_navigation(frame_id);
            // Otherwise whatever the new page has under the pointer may open, if a frame comes before it has settled.
            if tab.target == *frame_id {
                tab.drawing.want();
                self.send(session, MOUSE, parking());
            }
        }
    }

    pub(super) fn welcome_newcomer(&mut self) {
        self.newcomers.retain(|until| *until > Instant::now());
        self.early_newcomers += usize::from(self.newcomers.pop().is_none());
        self.activity_count += 1;
    }
}
