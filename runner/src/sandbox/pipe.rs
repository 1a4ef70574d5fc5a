//! Bounded reading from pipes whose other end is in a sandbox.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::os::fd::OwnedFd;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{CWD, Mode, OFlags};

const CHUNK: usize = 64 * 1024;
const TAIL_BYTES: usize = 4096;
const TAIL_LINES: usize = 20;
/// A stack trace says what went wrong at its top, so only this many of its frames are shown.
const FRAMES_SHOWN: usize = 4;

/// Makes a named pipe and opens it without blocking. It is never opened by name again, so it cannot be swapped.
pub(crate) fn make_fifo(path: &Path, access: OFlags) -> io::Result<File> {
    rustix::fs::mkfifoat(CWD, path, Mode::RUSR | Mode::WUSR)?;
    Ok(rustix::fs::open(path, access | OFlags::NONBLOCK | OFlags::CLOEXEC, Mode::empty())?.into())
}

/// Splits a pipe into lines, without ever blocking on it.
pub(crate) struct Lines {
    pipe: File,
    pending: Vec<u8>,
    /// How much of `pending` is known to hold no line end.
    searched: usize,
    longest: usize,
    separator: u8,
    closed: bool,
}

impl Lines {
    pub fn new(pipe: impl Into<OwnedFd>, longest: usize) -> io::Result<Self> {
        let pipe = File::from(pipe.into());
        rustix::fs::fcntl_setfl(&pipe, OFlags::NONBLOCK)?;
        Ok(Self { pipe, pending: Vec::new(), searched: 0, longest, separator: b'\n', closed: false })
    }

    pub fn ending_with(self, separator: u8) -> Self {
        Self { separator, ..self }
    }

    /// The next line, if all of it has arrived. One that is too long comes in pieces.
    pub fn take(&mut self) -> io::Result<Option<String>> {
        loop {
            let end = self.pending[self.searched..]
                .iter()
                .position(|byte| *byte == self.separator)
                .map(|at| self.searched + at);
            if let Some(end) = end.or((self.pending.len() > self.longest).then_some(self.longest)) {
                let line = String::from_utf8_lossy(&self.pending[..end]).into_owned();
                self.pending.drain(..=end);
                self.searched = 0;
                return Ok(Some(line));
            }
            self.searched = self.pending.len();
            let mut chunk = [0; CHUNK];
            let read = self.pipe.read(&mut chunk);
            self.closed = matches!(read, Ok(0));
            match read {
                Ok(0) => return Ok(None),
                Ok(length) => self.pending.extend_from_slice(&chunk[..length]),
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(None),
                Err(error) => return Err(error),
            }
        }
    }

    /// Whether nobody had the pipe open for writing when it was last read.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Waits until there may be more to take.
    pub fn wait(&self, limit: Duration) {
        let timeout = Timespec::try_from(limit).ok();
        let mut watched = [PollFd::new(&self.pipe, PollFlags::IN)];
        // An interrupted wait is only a short one.
        let _ = poll(&mut watched, timeout.as_ref());
        if self.closed && watched[0].revents() == PollFlags::HUP {
            thread::sleep(limit);
        }
    }
}

/// The end of what has been written to a pipe.
pub(crate) struct Tail(Arc<Mutex<TailState>>);

struct TailState {
    pipe: File,
    kept: VecDeque<u8>,
}

impl Tail {
    /// Keeps the pipe drained, so that no writer blocks on it.
    pub fn follow(pipe: impl Into<OwnedFd>) -> io::Result<Self> {
        let pipe = File::from(pipe.into());
        rustix::fs::fcntl_setfl(&pipe, OFlags::NONBLOCK)?;
        let watched = pipe.try_clone()?;
        let state = Arc::new(Mutex::new(TailState { pipe, kept: VecDeque::new() }));
        let shared = Arc::clone(&state);
        thread::Builder::new().name("output".into()).spawn(move || {
            while shared.lock().unwrap().absorb() {
                let _ = poll(&mut [PollFd::new(&watched, PollFlags::IN)], None);
            }
        })?;
        Ok(Self(state))
    }

    /// All that is kept.
    pub fn log(&self) -> String {
        let mut state = self.0.lock().unwrap();
        state.absorb();
        String::from_utf8_lossy(state.kept.make_contiguous()).into_owned()
    }

    /// As much of the end as suits a message.
    pub fn text(&self) -> String {
        let text = self.log();
        let mut lines: Vec<_> = text.lines().filter(|line| !line.contains("Picked up JAVA_TOOL_OPTIONS")).collect();
        let mut frames = 0;
        lines.retain(|line| {
            frames = if line.starts_with("\tat ") { frames + 1 } else { 0 };
            frames <= FRAMES_SHOWN
        });
        let tail = lines[lines.len().saturating_sub(TAIL_LINES)..].join("\n");
        tail[tail.ceil_char_boundary(tail.len().saturating_sub(TAIL_BYTES))..].trim().to_owned()
    }
}

impl TailState {
    /// Reads what the pipe holds, and says whether more may come.
    fn absorb(&mut self) -> bool {
        let mut chunk = [0; CHUNK];
        match self.pipe.read(&mut chunk) {
            Ok(length) => {
                self.kept.extend(&chunk[..length]);
                self.kept.drain(..self.kept.len().saturating_sub(CHUNK));
                length > 0
            }
            Err(error) => error.kind() == ErrorKind::WouldBlock,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn line_is_held_back_until_complete() {
        let (reader, mut writer) = io::pipe().unwrap();
        let mut lines = Lines::new(reader, 100).unwrap();
        writer.write_all(b"one\ntw").unwrap();
        assert_eq!(lines.take().unwrap().as_deref(), Some("one"));
        assert_eq!(lines.take().unwrap(), None);
        writer.write_all(b"o\n").unwrap();
        assert_eq!(lines.take().unwrap().as_deref(), Some("two"));
    }

    #[test]
    fn tail_is_bounded_and_leaves_out_the_agent_notice() {
        let (reader, mut writer) = io::pipe().unwrap();
        let tail = Tail::follow(reader).unwrap();
        writer.write_all("chatter\n".repeat(100_000).as_bytes()).unwrap();
        writer.write_all(b"last words\nPicked up JAVA_TOOL_OPTIONS: -Dx\n").unwrap();
        let text = tail.text();
        assert!(text.ends_with("chatter\nlast words"));
        assert_eq!(text.lines().count(), TAIL_LINES);
    }

    #[test]
    fn deep_stack_trace_keeps_its_message() {
        let (reader, mut writer) = io::pipe().unwrap();
        let tail = Tail::follow(reader).unwrap();
        let frame = "\n\tat Notes.open(Notes.java:1)";
        writer.write_all(format!("Error: no disk{}", frame.repeat(300)).as_bytes()).unwrap();
        assert_eq!(tail.text(), format!("Error: no disk{}", frame.repeat(FRAMES_SHOWN)));
    }
}
