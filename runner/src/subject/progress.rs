//! A part of the preparation that may take long. It shows how far it is, and ends at Ctrl-C or with the budget.

use std::io::{self, Read, Seek, SeekFrom};
use std::time::Duration;

use indicatif::ProgressBar;
use patchwalk_core::state::words::{capitalise, count, printable};

use crate::cancel::cancelled;
use crate::failure::Failure;

/// Less work than this is never stopped, so a small application gets its report however short the budget is.
const FILES_BETWEEN_CHECKS: usize = 256;
const BYTES_BETWEEN_CHECKS: usize = 16 << 20;
const FIRST_PLAIN_LINE: Duration = Duration::from_secs(1);
const BETWEEN_PLAIN_LINES: Duration = Duration::from_secs(10);

pub(super) struct Task {
    /// Such as "copying notes".
    doing: String,
    bar: ProgressBar,
    next_plain_line: Duration,
    files: usize,
    unchecked_bytes: usize,
}

impl Task {
    pub fn begin(doing: impl Into<String>) -> Self {
        let bar = ProgressBar::new_spinner();
        Self { doing: printable(&doing.into()), bar, next_plain_line: FIRST_PLAIN_LINE, files: 0, unchecked_bytes: 0 }
    }

    pub fn count_file(&mut self) -> Result<(), Failure> {
        self.files += 1;
        if self.files.is_multiple_of(FILES_BETWEEN_CHECKS) { self.check() } else { Ok(()) }
    }

    /// Reading from it counts as progress, and fails once the run is stopped.
    pub fn watch<R>(&mut self, reader: R) -> Watched<'_, R> {
        Watched { reader, task: self }
    }

    pub fn check(&mut self) -> Result<(), Failure> {
        if cancelled() {
            let help = "preparing the two versions counts against --budget; if that ran out, give a longer one";
            return Err(Failure::new(format!("the run was stopped while {}", self.doing), help));
        }
        let (elapsed, files) = (self.bar.elapsed(), count(self.files, "file"));
        let files = if self.files > 1 { format!(" · {files}") } else { String::new() };
        let line = format!("{} · {} s{files}", capitalise(&self.doing), elapsed.as_secs());
        if self.bar.is_hidden() && elapsed >= self.next_plain_line {
            self.next_plain_line = elapsed + BETWEEN_PLAIN_LINES;
            eprintln!("{line}");
        }
        self.bar.set_message(line);
        self.bar.tick();
        Ok(())
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

pub(super) struct Watched<'a, R> {
    reader: R,
    task: &'a mut Task,
}

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.task.unchecked_bytes >= BYTES_BETWEEN_CHECKS {
            self.task.check().map_err(io::Error::other)?;
            self.task.unchecked_bytes = 0;
        }
        self.reader.read(buffer).inspect(|length| self.task.unchecked_bytes += length)
    }
}

impl<R: Seek> Seek for Watched<'_, R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        // An archive of many small files takes long with few bytes.
        self.task.unchecked_bytes += BYTES_BETWEEN_CHECKS / FILES_BETWEEN_CHECKS;
        self.reader.seek(to)
    }
}
