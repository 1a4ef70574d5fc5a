//! A bundle may come from anyone. It gets a file of the user's only if it knows what is in it, or is granted it.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use patchwalk_core::bundle::Recipe;

use crate::failure::Failure;
use crate::{discretion, sandbox, subject};

/// The checksums of all that a recipe names.
pub(super) fn contents(recipe: &Recipe) -> Vec<String> {
    let Recipe { subjects, patch, run, api, har, open, home, hooks, probes, .. } = recipe;
    let texts =
        [subjects, open, hooks, probes].into_iter().flatten().chain([patch, api, har, home].into_iter().flatten());
    let restored = |text: &String| discretion::restore(text).unwrap_or_default();
    let paths =
        texts.flat_map(|text| named_in(&restored(text))).chain(run.iter().flat_map(|run| outside(&restored(run))));
    paths.filter_map(|path| subject::checksum(&path)).collect()
}

pub(super) fn require(paths: Vec<PathBuf>, recipe: &Recipe, granted: &[PathBuf]) -> Result<()> {
    for path in paths {
        let is_granted = granted.iter().flat_map(|path| path.canonicalize()).any(|granted| path.starts_with(granted));
        let cause = format!("the run asks for {}, which is not as the run had it", path.display());
        let help = format!("name the files yourself, or let it have that with --grant '{}'", path.display());
        let is_known = || subject::checksum(&path).is_some_and(|sum| recipe.contents.contains(&sum));
        ensure!(is_granted || is_known(), Failure::new(cause, help));
    }
    Ok(())
}

/// The files and folders, apart from the system's, that a path or a command line may stand for.
pub(super) fn named_in(text: &str) -> Vec<PathBuf> {
    existing(text, |_| true)
}

/// The same for `--run`, whose relative paths start in the application's own folder.
pub(super) fn outside(run: &str) -> Vec<PathBuf> {
    existing(run, |word| word.starts_with(['/', '~']) || word.contains(".."))
}

fn existing(text: &str, counts: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let words = shlex::split(text).unwrap_or_default();
    let parts = words.iter().map(String::as_str).chain([text]).flat_map(|word| {
        let after_an_option = word.split_once('=').map(|(_, value)| value);
        let pieces = word.split(|letter: char| letter.is_whitespace() || ":=;&|<>()'\"`".contains(letter));
        pieces.chain(word.split([':', '='])).chain(after_an_option).chain([word])
    });
    let located = parts.filter(|part| !part.is_empty() && counts(part)).map(|part| {
        let path = Path::new(part.trim_end_matches('*'));
        sandbox::home().zip(path.strip_prefix("~").ok()).map_or(path.to_owned(), |(home, rest)| home.join(rest))
    });
    let is_private =
        |path: &PathBuf| !sandbox::is_system(path) && !sandbox::is_runtime(path) && !sandbox::is_too_broad(path);
    let mut paths = Vec::from_iter(located.flat_map(|path| path.canonicalize()).filter(is_private));
    paths.sort();
    paths.dedup();
    paths
}
