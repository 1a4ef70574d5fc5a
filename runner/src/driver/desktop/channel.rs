//! The pipes to the agent.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::unix::fs::symlink;
use std::path::Path;
use std::time::Duration;

use rustix::fs::OFlags;

use crate::sandbox::{Lines, make_fifo};

pub(crate) const AGENT_JAR: &[u8] = include_bytes!("../swing/agent.jar");
const READY: &str = r#"{"ready":true}"#;
const LONGEST_REPLY: usize = 64 << 20;

pub(super) enum Message {
    /// A JVM, or the agent for GTK and Qt, has seen the first window.
    Ready,
    Reply(String),
    /// The one that was ready has ended.
    Gone,
}

pub(super) struct Channel {
    requests: File,
    replies: Lines,
    connected: bool,
}

impl Channel {
    pub fn create(folder: &Path) -> io::Result<Self> {
        fs::write(folder.join("agent.jar"), AGENT_JAR)?;
        // The folder is read-only in the sandbox, so the lock lives in the sandbox's own memory.
        symlink("/run/agent.lock", folder.join("lock"))?;
        // Open for reading too, so that neither opening it nor writing to it depends on an agent being there.
        let requests = make_fifo(&folder.join("requests"), OFlags::RDWR)?;
        let replies = Lines::new(make_fifo(&folder.join("replies"), OFlags::RDONLY)?, LONGEST_REPLY)?;
        Ok(Self { requests, replies, connected: false })
    }

    pub fn send(&mut self, request: &str) -> io::Result<()> {
        self.requests.write_all(format!("{request}\n").as_bytes())
    }

    pub fn receive(&mut self) -> io::Result<Option<Message>> {
        let message = match self.replies.take()? {
            // A JVM that died in mid-reply leaves half a line before its successor's greeting.
            Some(line) if line.ends_with(READY) => Message::Ready,
            Some(line) => return Ok(Some(Message::Reply(line))),
            None if self.connected && self.replies.is_closed() => Message::Gone,
            None => return Ok(None),
        };
        self.connected = matches!(message, Message::Ready);
        // A request that one JVM left unread is not meant for the next. Mostly there is none to read.
        let _ = self.requests.read(&mut [0; 4096]);
        Ok(Some(message))
    }

    pub fn wait(&self, limit: Duration) {
        self.replies.wait(limit);
    }
}
