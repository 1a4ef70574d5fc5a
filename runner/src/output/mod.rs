//! The five files that a run leaves, and its last words on the terminal.

mod folder;
mod junit;
mod logs;
mod markdown;
mod ownership;
mod page;
mod terminal;
mod watch;

use std::path::{Path, PathBuf};

use anyhow::Result;
use patchwalk_core::evidence::Evidence;
use patchwalk_core::present::wording::{deeds, extent, subjects};
use patchwalk_core::state::words::{capitalise, count, list, printable};
use patchwalk_core::{Summary, bundle};

pub(crate) use folder::Folder;
use folder::VERDICTS;
pub(crate) use logs::Logs;
pub(crate) use ownership::{LOG_HEADING, first_place, is_own_file, own_files};
pub(crate) use terminal::line_of;
pub(crate) use watch::Watch;

pub(crate) const BUNDLE: &str = "run.pwalk";
pub(crate) const JOURNAL: &str = "journal";
pub(crate) const REPORT: &str = "report.html";
const UNCONFIRMED_SHOWN: usize = 5;
const PLACES_SHOWN: usize = 5;
const JUNIT: &str = "junit.xml";
const MARKDOWN: &str = "summary.md";
pub(crate) const SUMMARY: &str = "summary.json";
const REPLAY: &str = "replay.html";
/// A file while it is being written.
const PART: &str = ".patchwalk.part";
/// The folder in which the last run's verdict waits for the new run to end.
const PREVIOUS: &str = "previous-run";

pub(crate) struct Outputs {
    pub folder: Folder,
    /// The folder's own bundle is being reported on again.
    is_in_place: bool,
}

impl Outputs {
    /// It is a command's first act, so that however that ends, no earlier verdict passes for its own.
    pub fn claim(folder: &Path, inputs: &[PathBuf]) -> Result<Self> {
        let folder = Folder::lock(folder, inputs)?;
        folder.set_verdicts_aside()?;
        Self::with_room(folder, false)
    }

    /// If the run that is reported on is the folder's own, so is the verdict there, which stays until it is rewritten.
    pub fn claim_for_a_report(folder: &Path, inputs: &[PathBuf]) -> Result<Self> {
        let folder = Folder::lock(folder, inputs)?;
        let reads = |name| own_files(&folder.path, name).iter().any(|path| folder.is_input(path));
        let is_in_place = reads(BUNDLE);
        if !is_in_place && !reads(REPORT) {
            folder.set_verdicts_aside()?;
        }
        Self::with_room(folder, is_in_place)
    }

    /// Brings back the verdict that a claim has set aside, after a resumed run has failed to add anything to it.
    pub fn reinstate(folder: &Path) -> Result<()> {
        Ok(Folder::lock(folder, &[])?.bring_verdicts_back()?)
    }

    fn with_room(folder: Folder, is_in_place: bool) -> Result<Self> {
        folder.require_room_for(&VERDICTS)?;
        folder.require_room_for(&[BUNDLE])?;
        Ok(Self { folder, is_in_place })
    }

    pub fn write(&self, summary: &Summary, evidence: &Evidence) -> Result<()> {
        self.write_unless_stopped(summary, evidence, evidence.tours.is_empty()).map(drop)
    }

    /// A run that was stopped at once does not take the place of an earlier one. Says whether its bundle was written.
    pub fn write_unless_stopped(&self, summary: &Summary, evidence: &Evidence, is_stopped: bool) -> Result<bool> {
        let (folder, bundle) = (&self.folder, bundle::write(evidence, &summary.about)?);
        let earlier = folder.leftovers(&folder.path, BUNDLE).pop().filter(|_| is_stopped);
        folder.set_verdicts_aside()?;
        let saved = (earlier.is_none() && !self.is_in_place).then(|| folder.save(BUNDLE, &bundle)).transpose()?;
        let report = folder.save(REPORT, page::render(summary, &bundle).as_bytes())?;
        folder.save(JUNIT, junit::render(summary)?.as_bytes())?;
        folder.save(MARKDOWN, markdown::render(summary).as_bytes())?;
        folder.save(SUMMARY, (serde_json::to_string_pretty(summary)? + "\n").as_bytes())?;
        if !is_stopped {
            folder.forget_the_previous_run(&[&VERDICTS[..], &[BUNDLE]].concat());
        }
        say(&terminal::render(summary, &report));
        if let Some(earlier) = earlier {
            eprintln!("note: this run was stopped at once, so {} is still the earlier one", earlier.display());
        }
        if let Some(saved) = saved.as_ref().filter(|saved| !saved.ends_with(BUNDLE)) {
            eprintln!("note: {BUNDLE} is left as it was, and this run's bundle is {}", saved.display());
        }
        Ok(saved.is_some())
    }

    /// For a verdict that has no run of its own. Gives the page's path.
    pub fn write_page(&self, page: &str, summary: &str) -> Result<PathBuf> {
        let report = self.folder.save(REPORT, page.as_bytes())?;
        self.folder.save(SUMMARY, summary.as_bytes())?;
        self.folder.forget_the_previous_run(&VERDICTS);
        Ok(report)
    }
}

pub(crate) fn say(text: &str) {
    println!("{}", printable(text));
}

/// What limits the verdict, in sentences.
fn caveats(summary: &Summary) -> Vec<String> {
    let mut caveats: Vec<_> = summary.unfinished.iter().map(|reason| format!("Not finished: {reason}.")).collect();
    let undone = Vec::from_iter(summary.tasks.iter().filter(|task| !task.done).map(|task| &task.title));
    caveats.extend((!undone.is_empty()).then(|| format!("Not done: {}.", list(undone))));
    let unconfirmed = summary.unconfirmed.iter().map(|finding| format!("Unconfirmed: {}", finding.title));
    caveats.extend(unconfirmed.take(UNCONFIRMED_SHOWN));
    let more = summary.unconfirmed.len().saturating_sub(UNCONFIRMED_SHOWN);
    caveats.extend((more > 0).then(|| format!("Unconfirmed: {more} more, which the report lists.")));
    caveats.extend(summary.untested.iter().map(|untested| match untested.advice.as_str() {
        "" => format!("Not tested: {}.", untested.why),
        advice => format!("Not tested: {}; {advice}.", untested.why),
    }));
    caveats.extend(rest_of_the_patch(summary));
    caveats.extend(summary.remarks.iter().map(|remark| format!("{}.", capitalise(remark))));
    caveats.extend(summary.stale.iter().map(|entry| format!("Accepted, but not seen in this run: {entry}")));
    caveats.extend(summary.unused_pins.iter().map(|pin| format!("No two controls are named as in --pin {pin}.")));
    if !summary.flaky.is_empty() {
        caveats
            .push(format!("{} did not recur; the report lists them apart.", count(summary.flaky.len(), "difference")));
    }
    caveats
}

fn rest_of_the_patch(summary: &Summary) -> Vec<String> {
    let places = summary.functions_that_did_not_run();
    let (shown, others) = places.split_at(places.len().min(PLACES_SHOWN));
    let mut lines =
        Vec::from_iter(shown.iter().map(|(place, names)| format!("Did not run, in {place}: {}.", list(names))));
    if !others.is_empty() {
        let functions = count(others.iter().map(|(_, names)| names.len()).sum(), "changed function");
        lines.push(format!("Did not run: {functions} elsewhere, which the report lists."));
    }
    lines.extend((!summary.unmeasured.is_empty()).then(|| format!("Not measured: {}.", list(&summary.unmeasured))));
    lines.extend(summary.unguided.iter().map(|reason| format!("{}.", capitalise(reason))));
    lines
}
