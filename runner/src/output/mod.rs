//! The five files that a run leaves, and its last words on the terminal.

mod junit;
mod markdown;
mod page;
mod terminal;
mod watch;

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use patchwalk_core::evidence::Evidence;
use patchwalk_core::present::wording::{extent, subjects};
use patchwalk_core::state::words::{capitalise, count, printable};
use patchwalk_core::{Summary, bundle};

use crate::failure::Failure;
pub(crate) use terminal::line_of;
pub(crate) use watch::Watch;

pub(crate) const BUNDLE: &str = "run.pwalk";
const REPORT: &str = "report.html";

pub(crate) struct Outputs {
    folder: PathBuf,
    _lock: File,
}

impl Outputs {
    /// Fails now, rather than after the run, if the folder cannot be written.
    pub fn prepare(folder: &Path) -> Result<Self> {
        let refuse = |cause: String| Failure::new(cause, "name another folder with --out");
        let opened = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)).and(File::open(folder));
        let lock = opened.map_err(|error| refuse(format!("cannot write to {}: {error}", folder.display())))?;
        // Not every file system has locks.
        if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
            bail!(refuse(format!("another run is writing to {}", folder.display())));
        }
        Ok(Self { folder: folder.to_owned(), _lock: lock })
    }

    pub fn write(&self, summary: &Summary, evidence: &Evidence) -> Result<()> {
        let bundle = bundle::write(evidence, &summary.about)?;
        self.save(BUNDLE, &bundle)?;
        self.save(REPORT, page::render(summary, &bundle).as_bytes())?;
        self.save("junit.xml", junit::render(summary)?.as_bytes())?;
        self.save("summary.md", markdown::render(summary).as_bytes())?;
        self.save("summary.json", (serde_json::to_string_pretty(summary)? + "\n").as_bytes())?;
        say(&terminal::render(summary, &self.folder.join(REPORT)));
        Ok(())
    }

    fn save(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.folder.join(name);
        let help = "make room there; a check then goes on with --resume";
        Ok(fs::write(&path, bytes)
            .map_err(|error| Failure::new(format!("cannot write {}: {error}", path.display()), help))?)
    }
}

pub(crate) fn say(text: &str) {
    // A reader that has gone away, as `head` does, must not change the exit code.
    let _ = writeln!(io::stdout(), "{}", printable(text));
}

/// What limits the verdict, in sentences.
fn caveats(summary: &Summary) -> Vec<String> {
    let mut caveats: Vec<_> = summary.unfinished.iter().map(|reason| format!("Not finished: {reason}.")).collect();
    caveats
        .extend(summary.untested.iter().map(|untested| format!("Not tested: {}; {}.", untested.why, untested.advice)));
    caveats.extend(summary.remarks.iter().map(|remark| format!("{}.", capitalise(remark))));
    caveats.extend(summary.stale.iter().map(|entry| format!("Accepted, but not seen in this run: {entry}")));
    caveats.extend(summary.unused_pins.iter().map(|pin| format!("No two controls are named as in --pin {pin}.")));
    if !summary.flaky.is_empty() {
        caveats
            .push(format!("{} did not recur; the report lists them apart.", count(summary.flaky.len(), "difference")));
    }
    caveats
}
