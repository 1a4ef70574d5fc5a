//! The five files that a run leaves, and its last words on the terminal.

mod junit;
mod markdown;
mod page;
mod terminal;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use patchwalk_core::Summary;
use patchwalk_core::state::words::count;

use crate::failure::Failure;
pub(crate) use page::embedded_bundle;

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
        // A reader that has gone away, as `head` does, must not change the exit code.
        let _ = writeln!(io::stdout(), "{}", printable(&terminal::render(summary, &self.folder.join(REPORT))));
        Ok(())
    }

    fn save(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.folder.join(name);
        fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))
    }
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
    if !summary.failed_before.is_empty() {
        let version = if summary.about.settings.rip_only { "" } else { " in the old version" };
        caveats.push(format!("{} failed{version}, and so tested little.", count(summary.failed_before.len(), "event")));
    }
    if !summary.skipped.is_empty() {
        caveats.push(format!(
            "Skipped {} that could do harm; the report lists which.",
            count(summary.skipped.len(), "event")
        ));
    }
    if summary.sampled > 0 {
        caveats.push(format!("Only the first items were tried in {}.", count(summary.sampled, "long list")));
    }
    if !summary.flaky.is_empty() {
        caveats
            .push(format!("{} did not recur; the report lists them apart.", count(summary.flaky.len(), "difference")));
    }
    caveats
}
