//! `report`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, bail};
use patchwalk_core::bundle::Reader;
use patchwalk_core::evidence::Evidence;
use patchwalk_core::present::page;
use patchwalk_core::share::{excerpt, is_same, redact};
use patchwalk_core::state::words::count;
use patchwalk_core::summary::judge;
use patchwalk_core::{Summary, Verdict};

use super::stored;
use crate::cli::Report;
use crate::failure::Failure;
use crate::input::accept_file::AcceptFile;
use crate::output::{BUNDLE, Folder, Outputs, REPORT, own_files};
use crate::privacy::pseudonyms::Pseudonyms;

pub(super) fn run(options: &Report, inputs: &[PathBuf]) -> Result<Verdict> {
    let outputs = Outputs::claim_for_a_report(&options.destination.out, inputs)?;
    let (bundle, out) = (stored::open(&options.bundle)?, &options.destination.out);
    let is_lessened = !options.only.is_empty() || !options.redact.is_empty();
    let mut about = bundle.about().clone();
    if about.excerpt.is_some() && (is_lessened || options.oracle.is_some() || options.accepted.file.is_some()) {
        let cause = format!("{} is an excerpt, which holds too little to be judged again", options.bundle.display());
        bail!(Failure::new(cause, "give the whole run, with all the options together"));
    }
    if (is_lessened || !about.is_whole()) && holds_a_whole_run(&outputs.folder) {
        let cause = format!("a copy with less in it would replace the whole run in {}", out.display());
        bail!(Failure::new(cause, "name another folder with --out"));
    }
    // Without an accept file here, what the run itself accepted stays accepted.
    if let Some(file) = AcceptFile::find(options.accepted.file.as_deref())?.filter(|_| about.is_whole()) {
        about.accepted = file.entries;
    }
    let mut evidence = bundle.evidence(options.oracle.unwrap_or(bundle.oracle()));
    let mut summary = judge(&evidence, &about);
    let chosen = options.only.iter().map(|id| stored::finding(&summary, id).cloned()).collect::<Result<Vec<_>, _>>()?;
    if !options.redact.is_empty() {
        (evidence, summary) = redacted(&evidence, &summary, &options.redact)?;
    }
    if let Some(lost) = chosen.iter().find(|one| !summary.all_findings().any(|other| is_same(one, other))) {
        let cause = format!("nothing is left of finding {} after --redact", lost.id);
        bail!(Failure::new(cause, "leave out the pattern that matches in its window"));
    }
    if !chosen.is_empty() {
        (evidence, summary) = excerpt(&evidence, &summary, &|finding| chosen.iter().any(|one| is_same(one, finding)));
    }
    if is_lessened && summary.about.review.0.values().any(|remark| !remark.comment.is_empty()) {
        eprintln!("note: the copy has the review's comments");
    }
    outputs.write(&summary, &evidence)?;
    Ok(summary.verdict)
}

fn redacted(evidence: &Evidence, summary: &Summary, patterns: &[String]) -> Result<(Evidence, Summary)> {
    let pseudonyms = Pseudonyms::new(patterns)?;
    let (left, judged) = redact(evidence, summary, &|text| pseudonyms.replace(text));
    pseudonyms.unused().for_each(|pattern| eprintln!("note: --redact `{pattern}` matches no text of this run"));
    let [had, has] = [evidence, &left].map(|evidence| evidence.gallery.0.len());
    if has < had {
        eprintln!("note: --redact drops {} of {}", had - has, count(had, "screenshot"));
    }
    for lost in summary.findings.iter().filter(|old| !judged.findings.iter().any(|new| is_same(old, new))) {
        eprintln!("note: without that text and its pictures, {} is no longer a finding of its own", lost.id);
    }
    Ok((left, judged))
}

fn holds_a_whole_run(folder: &Folder) -> bool {
    let files = [(&folder.path, BUNDLE), (&folder.path, REPORT), (&folder.previous(), REPORT)]
        .map(|(it, name)| own_files(it, name));
    let mut readers =
        files.iter().flatten().flat_map(fs::read).flat_map(|file| Reader::open(page::unpack(file).0.into()));
    readers.any(|reader| reader.about.is_whole())
}
