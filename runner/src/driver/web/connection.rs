//! The DevTools protocol, over the two pipes of `--remote-debugging-pipe`.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::mem::take;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, Result};
use regex::Regex;
use rustix::fs::OFlags;
use serde::Deserialize;
use serde::de::value::MapDeserializer;
use serde_json::{Map, Value, json};

use super::protocol::Event;
use crate::sandbox::{CHANNEL, Lines, make_fifo};

const LONGEST_MESSAGE: usize = 256 << 20;
/// How soon a full pipe is tried again.
const WRITE_PAUSE: Duration = Duration::from_micros(100);

/// The answer to a command, or else an event.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Message {
    pub id: Option<u64>,
    pub result: Value,
    pub error: Option<Refusal>,
    method: String,
    params: Map<String, Value>,
    /// Empty for the browser itself.
    pub session_id: String,
}

#[derive(Debug, Deserialize)]
pub(super) struct Refusal {
    pub message: String,
}

impl Message {
    /// None for an event that the driver has no use for.
    pub fn take_event(&mut self) -> Option<Event> {
        let parts: [(_, Value); 2] =
            [("method", take(&mut self.method).into()), ("params", take(&mut self.params).into())];
        Event::deserialize(MapDeserializer::<_, serde_json::Error>::new(parts.into_iter())).ok()
    }
}

pub(super) struct Connection {
    commands: File,
    unsent: VecDeque<u8>,
    messages: Lines,
    last_id: u64,
}

impl Connection {
    pub fn create(folder: &Path) -> io::Result<Self> {
        // Open for reading too, so that neither opening it nor writing to it depends on a browser being there.
        let commands = make_fifo(&folder.join("commands"), OFlags::RDWR)?;
        let messages = Lines::new(make_fifo(&folder.join("messages"), OFlags::RDONLY)?, LONGEST_MESSAGE)?;
        Ok(Self { commands, unsent: VecDeque::new(), messages: messages.ending_with(0), last_id: 0 })
    }

    /// The shell command that runs `browser` on the other end.
    pub fn around(browser: &str) -> String {
        format!("exec 3<{CHANNEL}/commands 4>{CHANNEL}/messages; {browser} --remote-debugging-pipe")
    }

    /// Gives the id that the answer will have. The command goes out with the next `receive`.
    pub fn send(&mut self, session: &str, method: &str, params: Value) -> u64 {
        self.last_id += 1;
        let mut command = json!({"id": self.last_id, "method": method});
        command["params"] = params;
        if !session.is_empty() {
            command["sessionId"] = session.into();
        }
        self.unsent.extend(command.to_string().as_bytes());
        self.unsent.push_back(0);
        self.last_id
    }

    /// Writes as much of the commands as the pipe takes.
    pub fn flush(&mut self) -> Result<()> {
        while !self.unsent.is_empty() {
            match self.commands.write(self.unsent.as_slices().0) {
                Ok(written) => drop(self.unsent.drain(..written)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) => return Err(error).context("cannot write to the browser"),
            }
        }
        Ok(())
    }

    pub fn receive(&mut self) -> Result<Option<Message>> {
        self.flush()?;
        Ok(self.messages.take()?.map(|text| parse(&text)))
    }

    pub fn wait(&self, limit: Duration) {
        self.messages.wait(if self.unsent.is_empty() { limit } else { WRITE_PAUSE });
    }
}

/// A page that cuts a text short can leave half of a surrogate pair in it, which `serde_json` refuses.
fn parse(message: &str) -> Message {
    static ESCAPES: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?i)(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f]..").expect("it is a pattern"));
    serde_json::from_str(message)
        .or_else(|_| serde_json::from_str(&ESCAPES.replace_all(message, "$1")))
        .unwrap_or_default()
}

/// An answer of the page's script that holds text, or nothing.
pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_event_may_lack_fields_and_have_others() {
        let event = |text| parse(text).take_event();
        assert!(matches!(event(r#"{"method": "Inspector.targetCrashed"}"#), Some(Event::Crashed {})));
        let failed = event(r#"{"method": "Network.loadingFailed", "params": {"type": "XHR", "timestamp": 1.5}}"#);
        assert!(matches!(failed, Some(Event::LoadingFailed(load)) if load.r#type == "XHR" && !load.canceled));
        assert!(event(r#"{"method": "Page.somethingNew", "params": {}}"#).is_none());
    }

    #[test]
    fn half_a_surrogate_pair_does_not_lose_the_message() {
        assert_eq!(parse(r#"{"method": "a\ud83d b\ud83d\ude00 \\ud83d"}"#).method, r"a b😀 \ud83d");
    }
}
