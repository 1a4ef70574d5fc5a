//! The agent's replies, turned into snapshots.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result};
use patchwalk_core::state::{Incident, IncidentKind, Interner, Snapshot, Status};
use serde::Deserialize;

use crate::driver::tree::{self, Tree};
use crate::stopwatch::Stage;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Reply {
    #[serde(flatten)]
    tree: Tree,
    exceptions: Vec<Exception>,
    refused: bool,
    hung: Option<String>,
    /// The microseconds that input, settling and reading took.
    spent: Vec<u64>,
}

#[derive(Deserialize)]
struct Exception {
    name: String,
    message: Option<String>,
    stack: Option<String>,
}

/// Reads the replies of one agent.
pub(super) struct Decoder {
    widgets: tree::Decoder,
    /// Those of a refusal wait here for the next snapshot.
    incidents: Vec<Incident>,
}

impl Decoder {
    pub fn new(interner: &Arc<Mutex<Interner>>) -> Self {
        Self { widgets: tree::Decoder::new(interner), incidents: Vec::new() }
    }

    /// Gives `None` for a refusal.
    pub fn decode(&mut self, line: &str) -> Result<Option<Snapshot>> {
        let mut reply: Reply = serde_json::from_str(line).context("the agent sent a garbled reply")?;
        Stage::Snapshot.time(|| self.widgets.absorb(&mut reply.tree))?;
        for (stage, micros) in [Stage::Input, Stage::Settling, Stage::Snapshot].into_iter().zip(reply.spent) {
            stage.add(Duration::from_micros(micros));
        }
        self.incidents.extend(reply.exceptions.into_iter().map(|exception| Incident {
            kind: IncidentKind::Exception,
            name: exception.name,
            message: exception.message.unwrap_or_default(),
            detail: exception.stack.unwrap_or_default(),
        }));
        let snapshot = match reply.hung {
            Some(stack) => Snapshot::ended(Status::Hung { stack }),
            None if reply.refused => return Ok(None),
            None => Snapshot { windows: self.widgets.look_up(&reply.tree.windows)?, ..Snapshot::default() },
        };
        Ok(Some(Snapshot { incidents: std::mem::take(&mut self.incidents), ..snapshot }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DIALOG: &str = r#"{"nodes": [[7, "button", {"name": "OK"}, ["click"], []],
        [8, "dialog", {"name": "Save"}, ["close"], [7]]], "windows": [8], "refused": false, "hung": null}"#;

    fn decoder() -> Decoder {
        Decoder::new(&Arc::default())
    }

    #[test]
    fn subtree_sent_before_is_named_by_number() {
        let mut decoder = decoder();
        let first = decoder.decode(DIALOG).unwrap().unwrap();
        let second = decoder.decode(r#"{"windows": [8]}"#).unwrap().unwrap();
        assert_eq!(first.windows[0].children[0].caption(), "OK");
        assert!(Arc::ptr_eq(&first.windows[0], &second.windows[0]));
    }

    #[test]
    fn launches_share_equal_subtrees() {
        let interner = Arc::default();
        let before = Decoder::new(&interner).decode(DIALOG).unwrap().unwrap();
        let after = Decoder::new(&interner).decode(&DIALOG.replace('7', "3")).unwrap().unwrap();
        assert!(Arc::ptr_eq(&before.windows[0], &after.windows[0]));
    }

    #[test]
    fn exception_in_a_refusal_comes_with_the_next_snapshot() {
        let mut decoder = decoder();
        let refusal = r#"{"refused": true, "exceptions": [{"name": "Oops", "message": null, "stack": "at x"}]}"#;
        assert!(decoder.decode(refusal).unwrap().is_none());
        assert_eq!(decoder.decode(DIALOG).unwrap().unwrap().incidents[0].name, "Oops");
    }

    #[test]
    fn hung_reply() {
        let snapshot = decoder().decode(r#"{"hung": "at Loop.run"}"#).unwrap().unwrap();
        assert_eq!(snapshot.status, Status::Hung { stack: "at Loop.run".into() });
    }

    #[test]
    fn garbled_or_dangling_reply_is_an_error() {
        assert!(decoder().decode("{\"nodes\": [[").is_err());
        assert!(decoder().decode(r#"{"windows": [1]}"#).is_err());
    }
}
