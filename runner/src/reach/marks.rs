//! A file in the sandbox with a byte for each thing that a runtime can report. A probe sets its byte to 1.

use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileExt;

use patchwalk_core::patch::{FileId, FunctionId, Language};
use rustix::fs::{Mode, OFlags, ResolveFlags, openat2};

/// It is in the sandbox's own memory, so that the application can write to no file of the host.
pub(super) const PATH: &str = "/run/patchwalk-marks";

#[derive(Clone, Copy)]
pub(super) enum Mark {
    Ran(FunctionId),
    Read(FileId),
    Unprobed(FileId),
    /// A runtime has loaded its probes.
    Ready(Language),
}

/// What each byte stands for.
#[derive(Default)]
pub(super) struct Slots(Vec<Mark>);

impl Slots {
    /// Gives the offset of a new byte.
    pub fn add(&mut self, mark: Mark) -> usize {
        self.0.push(mark);
        self.0.len() - 1
    }
}

pub(super) struct Marks(File);

impl Marks {
    pub fn create(root: &OwnedFd, slots: &Slots) -> io::Result<Self> {
        let flags = OFlags::RDWR | OFlags::CREATE | OFlags::EXCL | OFlags::CLOEXEC;
        let file = File::from(openat2(root, PATH, flags, Mode::RUSR | Mode::WUSR, ResolveFlags::IN_ROOT)?);
        file.write_all_at(&vec![0; slots.0.len()], 0)?;
        Ok(Self(file))
    }

    /// Clears only the bytes that it has seen set, so that one which is set meanwhile stays for the next call.
    pub fn take(&self, slots: &Slots) -> Vec<Mark> {
        let mut bytes = vec![0; slots.0.len()];
        let length = self.0.read_at(&mut bytes, 0).unwrap_or(0);
        let set = Vec::from_iter((0..length).filter(|slot| bytes[*slot] != 0));
        for slot in &set {
            let _ = self.0.write_at(&[0], *slot as u64);
        }
        set.into_iter().map(|slot| slots.0[slot]).collect()
    }
}
