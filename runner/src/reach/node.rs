//! Gets `node.cjs` into an application's Node.js processes, and asks them after each step.

use std::collections::BTreeMap;
use std::io::{ErrorKind, Read, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, io};

use patchwalk_changes::{Entry, Target};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use serde_json::json;

use super::marks::{self, Mark, Slots};
use super::{coverage_options, gate, places};
use crate::sandbox::{INSTRUMENTS, View};

const SOCKET: &str = "node";
/// One that is busy for longer marks in a later step.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(1);

/// Gives the variable that makes Node.js load it.
pub(super) fn install(targets: &[Target], view: &View, slots: &mut Slots, folder: &Path) -> io::Result<String> {
    let mut files = BTreeMap::new();
    for target in targets.iter().filter(|target| target.member.is_none()) {
        let functions = target.entries.iter().filter_map(|(function, entry)| match entry {
            Entry::Script { span, .. } => Some((span.start, span.end, slots.add(Mark::Ran(*function)))),
            _ => None,
        });
        let functions = Vec::from_iter(functions);
        for place in places(target, view).iter().filter(|_| !functions.is_empty()) {
            files.insert(place.to_string_lossy().into_owned(), functions.clone());
        }
    }
    let socket = format!("{INSTRUMENTS}/{SOCKET}");
    let plan = json!({"marks": marks::PATH, "socket": socket, "options": coverage_options(), "files": files});
    fs::write(folder.join("node.cjs"), include_str!("node.cjs"))?;
    fs::write(folder.join("node.json"), plan.to_string())?;
    Ok(format!(r#"NODE_OPTIONS="--require {INSTRUMENTS}/node.cjs${{NODE_OPTIONS:+ $NODE_OPTIONS}}""#))
}

pub(super) struct Nodes {
    listener: UnixListener,
    /// Each process or worker, and whether it owes an answer.
    known: Vec<(UnixStream, bool)>,
}

impl Nodes {
    pub fn listen(folder: &Path) -> io::Result<Self> {
        let listener = gate::listen(folder, SOCKET)?;
        listener.set_nonblocking(true)?;
        Ok(Self { listener, known: Vec::new() })
    }

    /// Waits until they have set the marks of what they have run.
    pub fn have_them_mark(&mut self) {
        while let Ok((stream, _)) = self.listener.accept() {
            self.known.extend(stream.set_nonblocking(true).map(|()| (stream, false)));
        }
        // One that waits for a child of its own may never answer, and is not waited for twice.
        self.known.retain_mut(|(stream, owes)| {
            match stream.read(&mut [0]) {
                Ok(1) => *owes = false,
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                _ => return false,
            }
            true
        });
        let mut asked = Vec::from_iter(self.known.iter_mut().filter(|(_, owes)| !owes));
        asked.retain_mut(|(stream, _)| stream.write_all(&[0]).is_ok());
        let deadline = Instant::now() + ANSWER_TIMEOUT;
        for (stream, owes) in asked {
            let left = Timespec::try_from(deadline.saturating_duration_since(Instant::now())).unwrap_or_default();
            let _ = poll(&mut [PollFd::new(stream, PollFlags::IN)], Some(&left));
            *owes = stream.read(&mut [0]).is_err();
        }
    }
}
