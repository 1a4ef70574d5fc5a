//! Finds out where a page is stuck.

use std::time::{Duration, Instant};

use anyhow::{Error, Result, anyhow};
use patchwalk_core::state::Status;
use serde_json::json;

use super::{Interruption, Visit};
use crate::driver::web::protocol::CallFrame;
use crate::driver::web::script;

/// A page that is stuck outside its scripts cannot be interrupted.
const PAUSE_TIMEOUT: Duration = Duration::from_secs(2);
const MAX_FRAMES: usize = 20;
/// A page that works without end may be in Patchwalk's script at any one moment, but not at each of so many.
const SAMPLES: usize = 3;

#[derive(Default)]
pub(super) struct Stack {
    /// The application's frames.
    text: String,
    /// It has frames, and all are those of Patchwalk's script.
    is_own: bool,
}

impl Visit<'_> {
    /// A page that is stuck takes no command but that to pause, so the debugger must be on by then.
    pub(super) fn prepare_for_a_hang(&mut self, session: &str) {
        self.send(session, "Debugger.enable", json!({"maxScriptsCacheSize": 0}));
        // Otherwise a `debugger` statement would stop the page.
        self.send(session, "Debugger.setBreakpointsActive", json!({"active": false}));
    }

    /// The application's hang, or Patchwalk's error if it is its own script that keeps a page from answering.
    pub(super) fn hang_of(&mut self, session: &str) -> Result<Error> {
        for _ in 0..SAMPLES {
            if let Stack { text: stack, is_own: false } = self.stack_of(session)? {
                return Ok(Interruption::Ended(Status::Hung { stack }).into());
            }
        }
        Ok(anyhow!("Patchwalk's own script took longer than --hang-limit in a page"))
    }

    fn stack_of(&mut self, session: &str) -> Result<Stack> {
        let until = Instant::now() + PAUSE_TIMEOUT;
        self.stack = session.is_empty().then(Stack::default);
        self.send(session, "Debugger.pause", json!({}));
        self.wait_while(|visit| visit.stack.is_none() && Instant::now() < until)?;
        Ok(self.stack.take().unwrap_or_default())
    }

    /// Lets the page go on at once: it may only be slow.
    pub(super) fn note_pause(&mut self, session: &str, stack: &[CallFrame]) {
        let scripts = self.tabs.iter().find(|tab| tab.session == session).map(|tab| &tab.scripts);
        let frames = stack.iter().filter_map(|CallFrame { function_name: function, location }| {
            let file = scripts?.get(&location.script_id).filter(|file| *file != script::NAME)?;
            let line = location.line_number + 1;
            Some(format!("    at {} ({file}:{line})", if function.is_empty() { "<anonymous>" } else { function }))
        });
        let lines: Vec<_> = frames.take(MAX_FRAMES).collect();
        let top = scripts.and_then(|scripts| scripts.get(&stack.first()?.location.script_id));
        let is_own = lines.is_empty() && top.is_some_and(|file| file == script::NAME);
        self.stack = Some(Stack { text: lines.join("\n"), is_own });
        self.send(session, "Debugger.resume", json!({}));
    }
}
