//! `report`.

use anyhow::{Result, bail};
use patchwalk_core::share::{excerpt, redact};
use patchwalk_core::state::words::count;
use patchwalk_core::summary::judge;
use patchwalk_core::{Finding, Verdict};

use super::stored;
use crate::accept_file::AcceptFile;
use crate::cli::Report;
use crate::failure::Failure;
use crate::output::Outputs;
use crate::pseudonyms::Pseudonyms;

pub(super) fn run(options: &Report) -> Result<Verdict> {
    let bundle = stored::open(&options.bundle)?;
    let (mut evidence, mut about) =
        (bundle.evidence(options.oracle.unwrap_or(bundle.oracle())), bundle.about().clone());
    let is_lessened = !options.only.is_empty() || !options.redact.is_empty();
    if about.excerpt.is_some() && (options.oracle.is_some() || is_lessened) {
        bail!(Failure::new(
            format!("{} is an excerpt, which holds too little to be judged again", options.bundle.display()),
            "give the whole run, with --only, --redact and --oracle together",
        ));
    }
    if is_lessened && Outputs::would_replace(&options.destination.out, &options.bundle) {
        let cause = format!("the shortened copy would replace the whole run in {}", options.destination.out.display());
        bail!(Failure::new(cause, "name another folder with --out"));
    }
    // Without an accept file here, what the run itself accepted stays accepted.
    if let Some(file) = AcceptFile::find(options.accepted.file.as_deref())? {
        about.accepted = file.entries;
    }
    let mut summary = judge(&evidence, &about);
    let chosen = options.only.iter().map(|id| stored::finding(&summary, id).cloned()).collect::<Result<Vec<_>, _>>()?;

    if !options.redact.is_empty() {
        let pseudonyms = Pseudonyms::new(&options.redact)?;
        (evidence, about) = redact(&evidence, &about, &|text| pseudonyms.replace(text));
        pseudonyms.unused().for_each(|pattern| eprintln!("note: --redact `{pattern}` matches no text of this run"));
        let original = std::mem::replace(&mut summary, judge(&evidence, &about));
        if (original.verdict, original.findings.len()) != (summary.verdict, summary.findings.len()) {
            let (was, is) = (original.findings.len(), count(summary.findings.len(), "finding"));
            eprintln!(
                "note: without that text and its pictures the run has {is}; it had {was}, and was {}",
                original.verdict
            );
        }
        // Taking evidence away must not make a run look clean.
        if summary.verdict == Verdict::Clean && original.verdict != Verdict::Clean {
            about.reservation = Some(format!("it was {} before some of its text was redacted", original.verdict));
            summary = judge(&evidence, &about);
        }
    }
    if !chosen.is_empty() {
        if let Some(lost) = chosen.iter().find(|one| !summary.all_findings().any(|other| is_same(one, other))) {
            bail!(Failure::new(format!("nothing is left of finding {} after --redact", lost.id), "narrow the pattern"));
        }
        (evidence, about) = excerpt(&evidence, &summary, &|finding| chosen.iter().any(|one| is_same(one, finding)));
        summary = judge(&evidence, &about);
    }
    Outputs::prepare(&options.destination.out)?.write(&summary, &evidence)?;
    Ok(summary.verdict)
}

/// Redacting a caption changes a finding's id, but not where it is.
fn is_same(one: &Finding, other: &Finding) -> bool {
    let place =
        |finding: &Finding| (finding.basis.at, finding.basis.places, finding.property.clone(), finding.kind.clone());
    place(one) == place(other) || (one.id == other.id && one.confirmed == other.confirmed)
}
