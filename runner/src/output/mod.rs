//! The five files that a run leaves, and its last words on the terminal.

mod junit;
mod markdown;
mod page;
mod terminal;
mod watch;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use patchwalk_core::Summary;
use patchwalk_core::state::words::count;

use crate::failure::Failure;
pub(crate) use page::embedded_bundle;
pub(crate) use watch::Watch;

const REPORT: &str = "report.html";

pub(crate) struct Outputs {
    folder: PathBuf,
}

impl Outputs {
    /// Fails now, rather than after the run, if the folder cannot be written.
    pub fn prepare(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)).map_err(|error| {
            Failure::new(format!("cannot write to {}: {error}", folder.display()), "name another folder with --out")
        })?;
        Ok(Self { folder: folder.to_owned() })
    }

    pub fn write(&self, summary: &Summary, bundle: &[u8]) -> Result<()> {
        self.save("run.pwalk", bundle)?;
        self.save(REPORT, page::render(bundle, summary.oracle).as_bytes())?;
        self.save("junit.xml", junit::render(summary)?.as_bytes())?;
        self.save("summary.md", markdown::render(summary).as_bytes())?;
        self.save("summary.json", (serde_json::to_string_pretty(summary)? + "\n").as_bytes())?;
        say(&terminal::render(summary, &self.folder.join(REPORT)));
        Ok(())
    }

    fn save(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.folder.join(name);
        fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))
    }
}

pub(crate) fn say(text: &str) {
    // A reader that has gone away, as `head` does, must not change the exit code.
    let _ = writeln!(io::stdout(), "{}", printable(text));
}

/// An application's text, without the control characters that a terminal would obey and XML forbids.
pub(crate) fn printable(text: &str) -> String {
    text.replace(
        |letter: char| {
            (letter.is_control() && letter != '\n' && letter != '\t') || matches!(letter, '\u{fffe}' | '\u{ffff}')
        },
        "\u{fffd}",
    )
}

fn subjects(summary: &Summary) -> String {
    let names = &summary.about.subjects;
    if summary.about.settings.rip_only { names.before.clone() } else { format!("{} → {}", names.before, names.after) }
}

/// How much was tested, in one line.
fn extent(summary: &Summary) -> String {
    let (events, edges) = (summary.coverage.events, summary.coverage.edges);
    format!(
        "{} of {} feasible events ({} infeasible), {} of {} feasible edges; {}, {} in {:.0} s.",
        events.covered,
        events.total - events.infeasible,
        events.infeasible,
        edges.covered,
        edges.total - edges.infeasible,
        count(summary.tests, "test"),
        count(summary.steps, "step"),
        summary.seconds,
    )
}

/// What limits the verdict, in sentences.
fn caveats(summary: &Summary) -> Vec<String> {
    let mut caveats: Vec<_> = summary.unfinished.iter().map(|reason| format!("Not finished: {reason}.")).collect();
    caveats
        .extend(summary.untested.iter().map(|untested| format!("Not tested: {}; {}.", untested.why, untested.advice)));
    caveats.extend(summary.stale.iter().map(|entry| format!("Accepted, but not seen in this run: {entry}")));
    caveats.extend(summary.unused_pins.iter().map(|pin| format!("No two controls are named as in --pin {pin}.")));
    if !summary.flaky.is_empty() {
        caveats
            .push(format!("{} did not recur; the report lists them apart.", count(summary.flaky.len(), "difference")));
    }
    caveats
}
