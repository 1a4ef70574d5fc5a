//! Finds out where a page is stuck.

use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::{Value, json};

use super::Visit;
use crate::driver::web::connection::text;
use crate::driver::web::script;

/// A page that is stuck outside its scripts cannot be interrupted.
const PAUSE_PATIENCE: Duration = Duration::from_secs(2);
const MOST_FRAMES: usize = 20;

impl Visit<'_> {
    /// A page that is stuck takes no command but that to pause, so the debugger must be on by then.
    pub(super) fn prepare_for_a_hang(&mut self, session: &str) {
        self.send(session, "Debugger.enable", json!({"maxScriptsCacheSize": 0}));
        // Otherwise a `debugger` statement would stop the page.
        self.send(session, "Debugger.setBreakpointsActive", json!({"active": false}));
    }

    pub(super) fn stack_of(&mut self, session: &str) -> Result<String> {
        let until = Instant::now() + PAUSE_PATIENCE;
        self.stack = session.is_empty().then(String::new);
        self.send(session, "Debugger.pause", json!({}));
        self.wait_while(|visit| visit.stack.is_none() && Instant::now() < until)?;
        Ok(self.stack.take().unwrap_or_default())
    }

    /// Lets the page go on at once: it may only be slow.
    pub(super) fn note_pause(&mut self, session: &str, event: &Value) {
        let scripts = self.tabs.iter().find(|tab| tab.session == session).map(|tab| &tab.scripts);
        let frames = event["callFrames"].as_array().into_iter().flatten().filter_map(|frame| {
            let (place, function) = (&frame["location"], text(&frame["functionName"]));
            let file = scripts?.get(text(&place["scriptId"])).filter(|file| *file != script::NAME)?;
            let line = place["lineNumber"].as_u64()? + 1;
            Some(format!("    at {} ({file}:{line})", if function.is_empty() { "<anonymous>" } else { function }))
        });
        self.stack = Some(frames.take(MOST_FRAMES).collect::<Vec<_>>().join("\n"));
        self.send(session, "Debugger.resume", json!({}));
    }
}
