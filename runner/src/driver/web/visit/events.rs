//! Hands each of the browser's events to whatever it concerns.

use std::time::Instant;

use serde_json::{Value, json};

use super::Visit;
use crate::driver::web::connection::{Message, text};
use crate::driver::web::exception;

const BROWSER_SCHEMES: &[&str] = &["http", "https", "about", "blob", "data", "javascript", "file"];
const HEARD_FROM_WORKERS: &[&str] = &["Target.attachedToTarget", "Runtime.bindingCalled"];

impl Visit<'_> {
    pub(super) fn observe(&mut self, Message { method, params: event, session_id: session, .. }: &Message) {
        if let Some(tab) = self.tabs.iter_mut().find(|tab| tab.session == *session) {
            self.stirrings += usize::from(tab.observe(method, event));
            self.traffic.observe(method, event);
        } else if !session.is_empty() && !HEARD_FROM_WORKERS.contains(&method.as_str()) {
            return;
        }
        match method.as_str() {
            "Target.attachedToTarget" => self.attach(text(&event["sessionId"]), &event["targetInfo"]),
            "Target.detachedFromTarget" => {
                self.tabs.retain(|tab| tab.session != text(&event["sessionId"]));
                self.stirrings += 1;
            }
            "Fetch.requestPaused" => {
                let tab = self.tabs.iter().position(|tab| event["frameId"] == *tab.target);
                let has_stayed = self.traffic.direct(event, tab.is_some(), &mut self.browser.connection);
                if tab.is_some_and(|tab| tab > 0 && !has_stayed && !self.tabs[tab].has_navigated) {
                    self.close(text(&event["frameId"]));
                }
            }
            "Fetch.authRequired" => {
                let answer =
                    json!({"requestId": event["requestId"], "authChallengeResponse": {"response": "CancelAuth"}});
                self.send("", "Fetch.continueWithAuth", answer);
            }
            "Page.frameRequestedNavigation" => self.observe_navigation(session, event),
            "Page.frameNavigated" if event["frame"]["parentId"].is_null() => self.traffic.guard.note_new_document(),
            "Runtime.bindingCalled" => self.note_held_message(event),
            "Page.windowOpen" => self.expect_newcomer(),
            "Browser.downloadWillBegin" => {
                self.downloads.begin(event);
                self.welcome_newcomer();
            }
            "Browser.downloadProgress" => {
                if let Some(download) = self.downloads.progress(event, self.browser.sandbox.root()) {
                    self.traffic.note_launch("download", &download);
                }
            }
            "Runtime.exceptionThrown" => {
                let details = &event["exceptionDetails"];
                self.exceptions.push((details["exceptionId"].clone(), exception::incident(details)));
            }
            "Runtime.consoleAPICalled" => {
                self.exceptions.extend(exception::logged(event).map(|one| (Value::Null, one)))
            }
            "Runtime.exceptionRevoked" => self.exceptions.retain(|(id, _)| *id != event["exceptionId"]),
            "Debugger.paused" => self.note_pause(session, event),
            _ => {}
        }
    }

    fn observe_navigation(&mut self, session: &str, event: &Value) {
        let url = text(&event["url"]);
        let scheme = url.split(':').next().unwrap_or_default();
        if !BROWSER_SCHEMES.contains(&scheme) && self.site.is_some() {
            self.traffic.note_launch("xdg-open", url);
        } else if let (Ok(tab), "currentTab") = (self.tab(session), text(&event["disposition"])) {
            tab.expect_navigation(text(&event["frameId"]));
        }
    }

    pub(super) fn welcome_newcomer(&mut self) {
        self.newcomers.retain(|until| *until > Instant::now());
        self.early_newcomers += usize::from(self.newcomers.pop().is_none());
        self.stirrings += 1;
    }
}
