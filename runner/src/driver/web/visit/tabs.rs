//! Prepares tabs as they open, and closes them.

use serde_json::{Value, json};

use super::{Visit, drawing};
use crate::driver::web::protocol::Target;
use crate::driver::web::script;
use crate::driver::web::tab::Tab;

const SEEDS_OF_A_TOUR: u64 = 10_007;
const MAX_TABS: usize = 8;
pub(in crate::driver::web) const FULL_WIDTH: u32 = 1280;

pub(in crate::driver::web) fn screen(width: u32) -> Value {
    json!({"width": width, "height": 1024, "deviceScaleFactor": 1, "mobile": false})
}

impl Visit<'_> {
    /// Prepares a new tab or worker, which waits for that.
    pub(super) fn attach(&mut self, session: &str, info: &Target) {
        let is_own = self.site.is_none() || self.browser_context == info.browser_context_id;
        if info.r#type.ends_with("worker") {
            self.workers.push(session.to_owned());
            self.send(session, "Runtime.enable", json!({}));
            self.hold_sockets(session, false);
            self.start_coverage(session);
            self.await_targets(session, &["worker"]);
        } else if is_own && !info.url.starts_with("devtools:") {
            let mut tab = Tab::new(&info.target_id, session);
            if !self.tabs.is_empty() {
                tab.expect_navigation(&info.target_id);
                self.welcome_newcomer();
            }
            self.tabs.push(tab);
            // Requests first, so that none is missed of a page that is seen to arrive.
            for domain in ["Network", "Page", "Runtime", "Inspector"] {
                self.send(session, &format!("{domain}.enable"), json!({}));
            }
            self.prepare_for_a_hang(session);
            self.start_coverage(session);
            self.send(session, "Page.setInterceptFileChooserDialog", json!({"enabled": true}));
            self.send(session, "Emulation.setFocusEmulationEnabled", json!({"enabled": true}));
            if self.site.is_some() {
                self.send(session, "Emulation.setDeviceMetricsOverride", screen(FULL_WIDTH));
            }
            // A headless shell takes the language from its flags, but not the formats.
            if let Some(language) = self.site.and_then(|site| site.browser.language.as_ref()) {
                self.send(session, "Emulation.setLocaleOverride", json!({"locale": language}));
            }
            if self.browser.draws_on_demand {
                self.send(session, "Runtime.addBinding", json!({"name": drawing::BINDING}));
            }
            let script = json!({"source": *script::SOURCE, "runImmediately": true});
            self.send(session, "Page.addScriptToEvaluateOnNewDocument", script);
            self.hold_sockets(session, true);
            self.await_targets(session, &["worker"]);
            self.set_clock_of_new_documents(self.tabs.len() - 1);
            let opening = json!({"expression": self.opening()});
            self.send(session, "Runtime.evaluate", opening);
        }
        self.send(session, "Runtime.runIfWaitingForDebugger", json!({}));
        if self.tabs.len() > MAX_TABS {
            let oldest_pop_up = self.tabs[1].target.clone();
            self.close(&oldest_pop_up);
        }
    }

    /// Closes a tab without asking its page.
    pub fn close(&mut self, target: &str) {
        self.tabs.retain(|tab| tab.target != target);
        self.send("", "Target.closeTarget", json!({"targetId": target}));
    }

    pub(super) fn set_clock_of_new_documents(&mut self, tab: usize) {
        let (source, tab, connection) = (self.opening(), &mut self.tabs[tab], &mut self.browser.connection);
        if let Some(identifier) = tab.clock_script.1.take() {
            connection.send(
                &tab.session,
                "Page.removeScriptToEvaluateOnNewDocument",
                json!({"identifier": identifier}),
            );
        }
        tab.clock_script.0 =
            connection.send(&tab.session, "Page.addScriptToEvaluateOnNewDocument", json!({"source": source}));
    }

    fn opening(&self) -> String {
        // A live server has seen the earlier tours' tokens, and must not be given them again.
        let pins_random_numbers = self.site.is_none_or(|site| !site.is_live);
        let is_read_only = self.site.is_some_and(|site| site.is_read_only);
        format!("__patchwalk.open({}, {pins_random_numbers}, {is_read_only})", self.moment())
    }

    pub(super) fn moment(&self) -> Value {
        json!({"time": self.time(), "seed": self.step + u64::from(self.dice) * SEEDS_OF_A_TOUR, "guard": self.traffic.guard.state()})
    }
}
