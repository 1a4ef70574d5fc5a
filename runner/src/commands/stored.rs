//! An earlier run, opened from its bundle or its report.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use patchwalk_core::bundle::Journal;
use patchwalk_core::present::page;
use patchwalk_core::state::Key;
use patchwalk_core::{Bundle, Finding, Summary};
use sha2::{Digest, Sha256};

use crate::failure::Failure;
use crate::files;
use crate::output::{BUNDLE, Folder, JOURNAL};

/// In MiB.
const LARGEST_FILE: u64 = 1024;

pub(super) fn open(path: &Path) -> Result<Bundle, Failure> {
    open_with_hash(path).map(|(bundle, _)| bundle)
}

/// The hash is the same for a bundle and for the report that holds it.
pub(super) fn open_with_hash(path: &Path) -> Result<(Bundle, Key), Failure> {
    let refuse = |cause: String| {
        Failure::new(
            format!("cannot open {}: {cause}", path.display()),
            "give the run.pwalk or the report.html that a run wrote",
        )
    };
    let file = files::bytes_of(path, LARGEST_FILE).map_err(|error| refuse(error.to_string()))?;
    let (bytes, review) = page::unpack(file);
    let mut bundle = Bundle::open(&bytes).map_err(|error| refuse(error.to_string()))?;
    review.into_iter().for_each(|review| bundle.set_review(review));
    Ok((bundle, Key::of(&format!("{:x}", Sha256::digest(&bytes)))))
}

/// The runs that a folder holds, the latest first. One that was cut off comes with the path of its journal.
pub(super) fn left_in(folder: &Folder) -> impl Iterator<Item = Result<(Bundle, Option<PathBuf>), Failure>> {
    let named = |name| folder.leftovers(&folder.path, name).into_iter().map(move |path| (path, name == JOURNAL));
    let mut runs = Vec::from_iter(named(JOURNAL).chain(named(BUNDLE)));
    runs.sort_by_cached_key(|(path, _)| Reverse(fs::metadata(path).and_then(|facts| facts.modified()).ok()));
    runs.into_iter().map(|(path, is_a_journal)| match is_a_journal {
        true => Ok((open_journal(&path)?, Some(path))),
        false => Ok((open(&path)?, None)),
    })
}

fn open_journal(path: &Path) -> Result<Bundle, Failure> {
    let read = fs::read(path).map_err(|error| error.to_string());
    read.and_then(|bytes| Journal::read(&bytes).map_err(|error| error.to_string())).map_err(|cause| {
        Failure::new(format!("cannot open {}: {cause}", path.display()), "leave out --resume to start afresh")
    })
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
