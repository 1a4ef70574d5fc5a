//! An earlier run, opened from its bundle or its report.

use std::fs;
use std::path::Path;

use anyhow::Result;
use patchwalk_core::bundle;
use patchwalk_core::summary::judge;
use patchwalk_core::{Bundle, Finding, Oracle, Summary, Verdict};

use crate::accept_file::AcceptFile;
use crate::failure::Failure;
use crate::output::{self, Outputs};

/// The bundle, and its bytes.
pub(super) fn open(path: &Path) -> Result<(Bundle, Vec<u8>), Failure> {
    let refuse = |cause: String| {
        Failure::new(
            format!("cannot open {}: {cause}", path.display()),
            "give the run.pwalk or the report.html that a run wrote",
        )
    };
    let file = fs::read(path).map_err(|error| refuse(error.to_string()))?;
    let bytes = output::embedded_bundle(&file).unwrap_or(file);
    let bundle = Bundle::open(&bytes).map_err(|error| refuse(error.to_string()))?;
    Ok((bundle, bytes))
}

/// The finding with an id, or with the beginning of one.
pub(super) fn finding<'a>(summary: &'a Summary, id: &str) -> Result<&'a Finding, Failure> {
    let wanted = id.trim().to_lowercase();
    let all = summary.findings.iter().chain(&summary.unconfirmed).chain(&summary.flaky);
    let fitting: Vec<_> = all.filter(|finding| finding.id.starts_with(&wanted)).collect();
    match fitting[..] {
        [first, ..] if !wanted.is_empty() && fitting.iter().all(|other| other.id == first.id) => Ok(first),
        [] => Err(Failure::new(format!("the run has no finding {id}"), "give an id from its report or its summary.md")),
        _ => Err(Failure::new(format!("the ids of several findings begin with `{id}`"), "give the whole id")),
    }
}

/// Without an accept file here, what the run itself accepted stays accepted.
pub(super) fn report(path: &Path, oracle: Option<Oracle>, accepted: Option<&Path>, out: &Path) -> Result<Verdict> {
    let (bundle, mut bytes) = open(path)?;
    let (evidence, mut about) = (bundle.evidence(oracle.unwrap_or(bundle.oracle())), bundle.about().clone());
    if let Some(file) = AcceptFile::find(accepted)? {
        about.accepted = file.entries;
        bytes = bundle::write(&evidence, &about)?;
    }
    let summary = judge(&evidence, &about);
    Outputs::prepare(out)?.write(&summary, &bytes)?;
    Ok(summary.verdict)
}
