//! Two revisions of the repository that the user is in, each checked out and built in a scratch folder.

mod build;
mod parts;
mod repository;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use patchwalk_core::state::words::printable;
use walkdir::WalkDir;

use self::parts::{Content, Part};
use self::repository::Repository;
use crate::failure::Failure;
use crate::sandbox::{Scratch, normalize};

const MAX_NAMED: usize = 10;

#[derive(Debug)]
pub(super) struct Checkout {
    /// The revision, as typed.
    pub label: String,
    /// The application in it.
    pub application: PathBuf,
    pub scratch: Scratch,
    root: PathBuf,
    /// The submodules and large files that it needs and does not have.
    lacking: BTreeSet<Part>,
}

/// Builds and `dir` start at the folder of each checkout that corresponds to `here`.
pub(super) fn check_out(here: &Path, range: &str, build: Option<&str>, dir: Option<&Path>) -> Result<Vec<Checkout>> {
    let range = Range::parse(range)?;
    let repository = Repository::around(here)?;
    let (mut base, head) = (repository.commit(range.base)?, repository.commit(range.head)?);
    if range.starts_at_merge_base {
        base = repository.merge_base(&base, &head)?;
    }
    ensure!(base != head, one_commit(&range, &repository));
    let dir = dir.unwrap_or(Path::new("."));
    let mut checkouts = Vec::new();
    for (label, commit) in [(range.base, base), (range.head, head)] {
        let scratch = Scratch::new()?;
        let root = scratch.path().canonicalize()?.join("checkout");
        let folder = root.join(&repository.subfolder);
        let application = normalize(&folder.join(dir));
        if !application.starts_with(&root) {
            let cause = format!("--dir {} is not a relative path inside the repository", dir.display());
            bail!(Failure::new(cause, "give it from the current folder, as in --dir dist"));
        }
        parts::check_out(&repository, &commit, &root)?;
        if build.is_some() {
            if !folder.is_dir() {
                let cause = format!("{label} has no folder {} to build in", repository.subfolder.display());
                bail!(Failure::new(cause, "run Patchwalk from a folder that both revisions have"));
            }
            eprintln!("Building {label}");
        }
        let output = build.map(|command| build::run(repository.command("/bin/sh", &folder), command, label));
        let output = output.transpose()?;
        if !application.exists() {
            let (when, help) = match output {
                Some(_) => (" after its build", "give --dir the folder that the build writes to"),
                None => ("", "check --dir, or add --build with the command that makes it"),
            };
            let failure = Failure::new(format!("{label} has no folder or file {}{when}", dir.display()), help);
            bail!(failure.with_output(&output.unwrap_or_default()));
        }
        let mut lacking = parts::finish(&repository, &root)?;
        // A build may use any part of the repository, and so may a link.
        let is_apart = build.is_none() && !has_links(&application);
        lacking.retain(|part| {
            let place = root.join(&part.path);
            !is_apart || place.starts_with(&application) || application.starts_with(&place) || application.is_file()
        });
        checkouts.push(Checkout { label: label.to_owned(), application, scratch, root, lacking });
    }
    require_the_changed_parts(&checkouts[0].lacking, &checkouts[1].lacking)?;
    Ok(checkouts)
}

fn has_links(folder: &Path) -> bool {
    WalkDir::new(folder).into_iter().flatten().any(|entry| entry.path_is_symlink())
}

fn one_commit(range: &Range<'_>, repository: &Repository) -> Failure {
    let cause = match range.starts_at_merge_base {
        true => format!("{} has no commit that {} lacks, so both sides are the same commit", range.head, range.base),
        false => format!("{} and {} are the same commit", range.base, range.head),
    };
    match repository.is_dirty() {
        true => Failure::new(
            format!("{cause}, and the working tree's uncommitted changes are part of neither"),
            "commit them, or check them with --git \"HEAD..$(git stash create)\"",
        ),
        false => Failure::new(cause, "give a range with a change in it, such as --git HEAD~1..HEAD"),
    }
}

/// What both sides lack alike is no part of the change.
fn require_the_changed_parts(before: &BTreeSet<Part>, after: &BTreeSet<Part>) -> Result<()> {
    let describe = |part: &Part| match part.content {
        Content::Submodule { .. } => format!("the submodule {}", part.path.display()),
        Content::LargeFile { .. } => format!("the Git LFS file {}", part.path.display()),
    };
    let names = |parts: BTreeSet<String>| {
        let more = (parts.len() > MAX_NAMED).then(|| format!("and {} more", parts.len() - MAX_NAMED));
        Vec::from_iter(parts.into_iter().take(MAX_NAMED).chain(more)).join(", ")
    };
    let changed = names(before.symmetric_difference(after).map(describe).collect());
    let help = "fetch both versions first, or in --build: git submodule update --init --recursive, or git lfs pull";
    ensure!(changed.is_empty(), Failure::new(format!("this has changed, but is not on this machine: {changed}"), help));
    if !before.is_empty() {
        eprintln!("note: both sides run without {}", printable(&names(before.iter().map(describe).collect())));
    }
    Ok(())
}

/// Names paths as git does, `HEAD:dist`, since the scratch folders are gone by the time an error is read.
pub(super) fn explain(error: &anyhow::Error, checkouts: &[Checkout]) -> anyhow::Error {
    anyhow!(checkouts.iter().fold(format!("{error:#}"), |text, Checkout { label, root, .. }| {
        text.replace(&format!("{}/", root.display()), &format!("{label}:")).replace(&*root.to_string_lossy(), label)
    }))
}

#[derive(Debug, PartialEq)]
struct Range<'a> {
    base: &'a str,
    head: &'a str,
    starts_at_merge_base: bool,
}

impl<'a> Range<'a> {
    fn parse(text: &'a str) -> Result<Self> {
        let Some((base, head)) = text.split_once("...").or_else(|| text.split_once("..")) else {
            bail!(Failure::new(format!("--git needs two revisions, not `{text}`"), "write it as --git main..HEAD"));
        };
        let or_head = |name: &'a str| Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("HEAD");
        Ok(Self { base: or_head(base), head: or_head(head), starts_at_merge_base: text.contains("...") })
    }
}
