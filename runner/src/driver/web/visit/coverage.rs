//! Asks pages and workers which functions they have run.

use std::collections::HashMap;
use std::mem::take;
use std::time::{Duration, Instant};

use patchwalk_core::patch::Reach;
use serde::Deserialize;
use serde_json::json;

use super::Visit;
use crate::driver::web::connection::Message;
use crate::reach::{ScriptCoverage, Scripts, coverage_options};

/// What comes later counts for a later step.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(in crate::driver::web) struct Coverage<'a> {
    /// Absent unless this is AFTER, and the patch has changed something.
    pub scripts: Option<&'a Scripts>,
    sessions: Vec<String>,
    /// The sessions that owe an answer, by its id.
    asked: HashMap<u64, String>,
    /// The answers that belong to the latest step.
    awaited: Vec<u64>,
    /// By each script's id and address.
    lengths: HashMap<(String, String), u32>,
    reach: Reach,
}

impl Coverage<'_> {
    pub(super) fn note_answer(&mut self, answer: &Message) {
        let Some(scripts) = answer.id.and_then(|id| self.asked.remove(&id)).and(self.scripts) else { return };
        if answer.error.is_some() {
            self.sessions.retain(|session| answer.session_id != *session);
        }
        let all = answer.result["result"].as_array().into_iter().flatten();
        for script in all.flat_map(ScriptCoverage::deserialize) {
            let key = (script.script_id.clone(), script.url.clone());
            let length = script.length().or(self.lengths.get(&key).copied());
            self.reach.ran.extend(scripts.ran(&script, length));
            self.lengths.extend(length.map(|length| (key, length)));
        }
    }
}

impl Visit<'_> {
    /// For a tab or a worker that has not run anything yet. V8 keeps the counts when a tab navigates.
    pub(super) fn start_coverage(&mut self, session: &str) {
        if self.coverage.scripts.is_some_and(Scripts::has_functions) {
            // A pop-up shares its opener's counts, which a start clears.
            self.ask_for_coverage();
            self.send(session, "Profiler.enable", json!({}));
            self.send(session, "Profiler.startPreciseCoverage", coverage_options());
            self.coverage.sessions.push(session.to_owned());
        }
    }

    /// The end of a pop-up's session ends its opener's counting too.
    pub(super) fn end_coverage(&mut self, session: &str) {
        let known = self.coverage.sessions.len();
        self.coverage.sessions.retain(|own| own != session);
        if self.coverage.sessions.len() < known && !self.workers.iter().any(|worker| worker == session) {
            self.ask_for_coverage();
            for tab in &self.tabs {
                self.browser.connection.send(&tab.session, "Profiler.startPreciseCoverage", coverage_options());
            }
        }
    }

    /// Is called as a step ends. The browser then works on it while the two sides are compared.
    pub fn order_coverage(&mut self) {
        if !self.coverage.sessions.is_empty() && !self.is_stopped_by_a_question() {
            self.coverage.awaited = self.ask_for_coverage();
            let _ = self.browser.connection.flush();
        }
    }

    pub fn take_reach(&mut self) -> Reach {
        let Some(scripts) = self.coverage.scripts else { return Reach::default() };
        let (awaited, deadline) = (take(&mut self.coverage.awaited), Instant::now() + ANSWER_TIMEOUT);
        let is_owed = |Coverage { asked, sessions, .. }: &Coverage<'_>| {
            awaited.iter().filter_map(|id| asked.get(id)).any(|session| sessions.contains(session))
        };
        // Whatever has gone wrong with the page, the next step will meet it again.
        let _ = self.wait_while(|visit| is_owed(&visit.coverage) && Instant::now() < deadline);
        self.coverage.reach.read.extend(take(&mut self.traffic.served).iter().filter_map(|file| scripts.file_at(file)));
        take(&mut self.coverage.reach)
    }

    /// Gives the ids of the answers. A busy worker that still owes one is not asked again.
    fn ask_for_coverage(&mut self) -> Vec<u64> {
        let Coverage { sessions, asked, .. } = &mut self.coverage;
        let is_tab = |session: &String| self.tabs.iter().any(|tab| tab.session == *session);
        let free = sessions.iter().filter(|session| is_tab(session) || !asked.values().any(|owing| owing == *session));
        let ask = |session: &String| {
            (self.browser.connection.send(session, "Profiler.takePreciseCoverage", json!({})), session.clone())
        };
        let new = Vec::from_iter(free.map(ask));
        asked.extend(new.iter().cloned());
        new.into_iter().map(|(id, _)| id).collect()
    }
}
