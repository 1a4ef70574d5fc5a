//! An earlier run, opened from its bundle or its report.

use std::fs;
use std::path::Path;

use patchwalk_core::present::page;
use patchwalk_core::{Bundle, Finding, Summary};

use crate::failure::Failure;

pub(super) fn open(path: &Path) -> Result<Bundle, Failure> {
    let refuse = |cause: String| {
        Failure::new(
            format!("cannot open {}: {cause}", path.display()),
            "give the run.pwalk or the report.html that a run wrote",
        )
    };
    let file = fs::read(path).map_err(|error| refuse(error.to_string()))?;
    let (bytes, review) = page::unpack(file);
    let mut bundle = Bundle::open(&bytes).map_err(|error| refuse(error.to_string()))?;
    review.into_iter().for_each(|review| bundle.set_review(review));
    Ok(bundle)
}

/// The finding with an id, or with the beginning of one.
pub(super) fn finding<'a>(summary: &'a Summary, id: &str) -> Result<&'a Finding, Failure> {
    let wanted = id.trim().to_lowercase();
    let fitting: Vec<_> = summary.all_findings().filter(|finding| finding.id.starts_with(&wanted)).collect();
    match fitting[..] {
        [first, ..] if !wanted.is_empty() && fitting.iter().all(|other| other.id == first.id) => Ok(first),
        [] => Err(Failure::new(format!("the run has no finding {id}"), "give an id from its report or its summary.md")),
        _ => Err(Failure::new(format!("the ids of several findings begin with `{id}`"), "give the whole id")),
    }
}
