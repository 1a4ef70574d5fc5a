//! Two revisions of the repository that the user is in, each checked out and built in a scratch folder.

mod build;
mod repository;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

use self::repository::Repository;
use crate::failure::Failure;
use crate::sandbox::{Scratch, normalize};

#[derive(Debug)]
pub(super) struct Checkout {
    /// The revision, as typed.
    pub label: String,
    /// The application in it.
    pub application: PathBuf,
    pub scratch: Scratch,
    root: PathBuf,
}

/// Builds and `dir` start at the folder of each checkout that corresponds to `here`.
pub(super) fn check_out(here: &Path, range: &str, build: Option<&str>, dir: Option<&Path>) -> Result<Vec<Checkout>> {
    let range = Range::parse(range)?;
    let repository = Repository::around(here)?;
    let (mut base, head) = (repository.commit(range.base)?, repository.commit(range.head)?);
    if range.starts_at_merge_base {
        base = repository.merge_base(&base, &head)?;
    }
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
        repository.check_out(&commit, &root)?;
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
        checkouts.push(Checkout { label: label.to_owned(), application, scratch, root });
    }
    Ok(checkouts)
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
