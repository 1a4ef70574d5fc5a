//! Puts the script that holds sockets' messages back into every page and worker, if a host is real.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Visit;
use crate::driver::web::script;

const BINDING: &str = "__patchwalkWithhold";

#[derive(Deserialize)]
struct Held {
    url: String,
    #[serde(default)]
    message: String,
}

impl Visit<'_> {
    fn socket_script(&self) -> Option<String> {
        Some(script::holding_sockets(&self.site?.guarded_hosts()?, BINDING))
    }

    /// The workers that belong to no one page are announced by the browser itself.
    pub fn await_shared_workers(&mut self) {
        if self.socket_script().is_some() {
            self.await_targets("", &["page", "shared_worker", "service_worker"]);
        }
    }

    /// The page or worker still waits to be started.
    pub(super) fn hold_sockets(&mut self, session: &str, is_page: bool) {
        let Some(source) = self.socket_script() else { return };
        self.send(session, "Runtime.addBinding", json!({"name": BINDING}));
        match is_page {
            true => self.send(
                session,
                "Page.addScriptToEvaluateOnNewDocument",
                json!({"source": source, "runImmediately": true}),
            ),
            false => self.send(session, "Runtime.evaluate", json!({"expression": source})),
        }
    }

    pub(super) fn note_held_message(&mut self, payload: &str) {
        if let Ok(Held { url, message }) = serde_json::from_str(payload) {
            self.traffic.note_held_message(&url, &message);
        }
    }

    pub(super) fn await_targets(&mut self, session: &str, kinds: &[&str]) {
        let filter: Value = kinds.iter().map(|kind| json!({"type": kind})).collect();
        let attach = json!({"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true, "filter": filter});
        self.send(session, "Target.setAutoAttach", attach);
    }
}
