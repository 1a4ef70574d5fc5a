//! Unified diffs, which the program `patch` applies.

use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use patchwalk_core::state::words::has_digit;

use super::form::PATCH;
use super::leaves_the_clone;
use crate::failure::Failure;

const DEEPEST_STRIP: usize = 6;

/// How many folders to take off the diff's paths so that they fit, and the paths that are left.
pub(super) fn fit(file: &Path, exists: impl Fn(&Path) -> bool) -> Result<(usize, Vec<PathBuf>)> {
    let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    fit_text(&String::from_utf8_lossy(&bytes), file, exists)
}

fn fit_text(diff: &str, file: &Path, exists: impl Fn(&Path) -> bool) -> Result<(usize, Vec<PathBuf>)> {
    let named = paths(diff);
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
    Ok((strip, stripped(strip).collect()))
}

/// `sed` takes off a byte order mark. `patch` copes with CRLF by itself, unless the files have it too.
pub(super) fn command(strip: usize) -> String {
    let patch =
        format!("patch --batch --forward --no-backup-if-mismatch --reject-file=- --strip={strip} --input=/tmp/diff");
    format!(
        "sed '1s/^\\xef\\xbb\\xbf//' {PATCH} >/tmp/diff && if {patch} --binary --dry-run >/dev/null 2>&1; then {patch} --binary; else {patch}; fi"
    )
}

fn paths(diff: &str) -> Vec<PathBuf> {
    let lines = Vec::from_iter(diff.trim_start_matches('\u{feff}').lines());
    let headers =
        lines.windows(2).filter_map(|pair| Some([pair[0].strip_prefix("--- ")?, pair[1].strip_prefix("+++ ")?]));
    let moves = lines.iter().filter_map(|line| line.strip_prefix("diff --git ")?.split_once(" b/"));
    let moves = moves.flat_map(|(old, new)| [old.to_owned(), format!("b/{new}")]);
    let names = headers
        .flatten()
        .filter_map(|name| name.split('\t').next())
        .map(|name| name.trim().trim_matches('"').to_owned());
    names.chain(moves).filter(|name| name != "/dev/null").map(PathBuf::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damaged_diff_names_no_path_outside_the_clone() {
        let clean = "diff --git a/x y b/z\n--- \"a/lib/./a.js\"\t2020\n+++ /lib/a.js\n--- /dev/null\n+++ b/c..d\n";
        crate::damage::check(clean, |text| {
            let (_, paths) = fit_text(text, Path::new("a.diff"), |path| path.starts_with("lib")).unwrap_or_default();
            let mut parts = paths.iter().flat_map(|path| path.components());
            assert!(parts.all(|part| matches!(part, Component::Normal(_) | Component::CurDir)));
        });
    }
}
