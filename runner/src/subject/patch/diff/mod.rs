//! Unified diffs, which the program `patch` applies.

mod parse;

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use patchwalk_core::state::words::{brief, has_digit};

use self::parse::{Diff, Outcome};
use super::form::PATCH;
use super::leaves_the_clone;
use crate::failure::Failure;

const DEEPEST_STRIP: usize = 6;
const MAX_QUOTED: usize = 5;
const WHOLE_FILES: &str = "give the new files as a folder or an archive, or make the diff again with diff -ruNa";

/// A diff, fitted to the application.
#[derive(Default)]
pub(super) struct Fitted {
    /// How many folders are taken off its paths.
    pub strip: usize,
    pub paths: Vec<PathBuf>,
    outcomes: BTreeMap<PathBuf, Outcome>,
}

impl Fitted {
    /// Fails unless each file in the patched folder was made, removed, renamed or given its mode as the diff says.
    pub fn require_applied(&self, folder: &Path) -> Result<()> {
        for (path, outcome) in &self.outcomes {
            // Git knows only a file's type, and whether it is a program.
            let essence = |mode: u32| (mode & 0o170_000, mode & 0o170_100 == 0o100_100);
            let facts = folder.join(path).symlink_metadata().ok().filter(|facts| !facts.is_dir());
            let is_met = match outcome {
                Outcome::Gone => facts.is_none(),
                Outcome::Present => facts.is_some(),
                Outcome::Mode(mode) => facts.is_some_and(|facts| essence(facts.mode()) == essence(*mode)),
            };
            let cause = format!("`patch` did not do to {} what the diff asks for", path.display());
            ensure!(is_met, Failure::new(cause, WHOLE_FILES));
        }
        Ok(())
    }
}

pub(super) fn fit(file: &Path, exists: impl Fn(&Path) -> bool) -> Result<Fitted> {
    let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    fit_text(&String::from_utf8_lossy(&bytes), file, exists)
}

fn fit_text(diff: &str, file: &Path, exists: impl Fn(&Path) -> bool) -> Result<Fitted> {
    let Diff { paths: named, outcomes, unusable } = parse::parse(diff);
    let quoted = String::from_iter(unusable.iter().take(MAX_QUOTED).map(|line| format!("\n    {}", brief(line))));
    let cause = format!("{} has parts that cannot be applied:{quoted}", file.display());
    ensure!(unusable.is_empty(), Failure::new(cause, WHOLE_FILES));
    let help = "give a .deb, a .zip or .tar archive, a folder, a unified diff, an executable script or a command";
    ensure!(
        !named.is_empty(),
        Failure::new(format!("{} is no kind of patch that Patchwalk knows", file.display()), help)
    );
    if let Some(path) = named.iter().find(|path| path.components().any(|part| part == Component::ParentDir)) {
        return Err(leaves_the_clone(path).into());
    }
    let stripped = |strip: usize| named.iter().map(move |path| PathBuf::from_iter(path.components().skip(strip)));
    let hits = |strip: usize| {
        stripped(strip).filter(|path| path.is_relative() && path.file_name().is_some() && exists(path)).count()
    };
    // A diff that only adds files has git's prefixes, those of two versions, or the system's root.
    let has_prefix = |path: &PathBuf| match path.strip_prefix("/") {
        Ok(inside) => inside.iter().next().is_some_and(|top| exists(Path::new(top))),
        Err(_) => {
            path.iter().count() > 1
                && path.iter().next().is_some_and(|top| {
                    top == "a" || top == "b" || (has_digit(&top.to_string_lossy()) && !exists(Path::new(top)))
                })
        }
    };
    let usual = usize::from(named.iter().all(has_prefix));
    let strip = (0..=DEEPEST_STRIP).rev().max_by_key(|strip| (hits(*strip), *strip == usual)).unwrap_or(usual);
    if let Some(path) = stripped(strip).find(|path| path.is_absolute()) {
        return Err(leaves_the_clone(&path).into());
    }
    let outcomes = outcomes.into_iter().map(|(path, outcome)| (path.components().skip(strip).collect(), outcome));
    Ok(Fitted { strip, paths: stripped(strip).collect(), outcomes: outcomes.collect() })
}

/// `sed` takes off a byte order mark. `patch` copes with CRLF by itself, unless the files have it too.
pub(super) fn command(strip: usize) -> String {
    let patch =
        format!("patch --batch --forward --no-backup-if-mismatch --reject-file=- --strip={strip} --input=/tmp/diff");
    format!(
        "sed '1s/^\\xef\\xbb\\xbf//' {PATCH} >/tmp/diff && if {patch} --binary --dry-run >/dev/null 2>&1; then {patch} --binary; else {patch}; fi"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damaged_diff_names_no_path_outside_the_clone() {
        let clean = "Nur in b\ndiff --git a/x y \"b/\\303\\251\"\nnew mode 100755\n--- \"a/lib/./a.js\"\t2020\n+++ /lib/a.js\n\
            @@ -1,2 +1 @@\n-a\n b\n--- /dev/null\n+++ b/c..d\n";
        crate::damage::check(clean, |text| {
            let Fitted { paths, .. } =
                fit_text(text, Path::new("a.diff"), |path| path.starts_with("lib")).unwrap_or_default();
            let mut parts = paths.iter().flat_map(|path| path.components());
            assert!(parts.all(|part| matches!(part, Component::Normal(_) | Component::CurDir)));
        });
    }
}
