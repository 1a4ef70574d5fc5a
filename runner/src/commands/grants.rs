//! A bundle may come from anyone. It gets a file of the user's only if it knows what is in it, or is granted it.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use patchwalk_core::bundle::Recipe;

use crate::cli::Launch;
use crate::failure::Failure;
use crate::privacy::scrub_command;
use crate::{sandbox, subject};

/// The checksums of all that a recipe names.
pub(super) fn contents(recipe: &Recipe, launch: &Launch) -> Vec<String> {
    let names = recipe.subjects.iter().chain(&recipe.patch).filter_map(|name| scrub_command::restore(name));
    names.flat_map(|name| named_in(&name)).chain(named_by(launch)).filter_map(|path| checksum(&path)).collect()
}

pub(super) fn require(paths: Vec<PathBuf>, recipe: &Recipe, granted: &[PathBuf]) -> Result<()> {
    for path in paths {
        let is_granted = granted.iter().flat_map(|path| path.canonicalize()).any(|granted| path.starts_with(granted));
        let cause = format!("the run asks for {}, which is not as the run had it", path.display());
        let help = format!("name the files yourself, or let it have that with --grant '{}'", path.display());
        let is_known = || checksum(&path).is_some_and(|sum| recipe.contents.contains(&sum));
        ensure!(is_granted || is_known(), Failure::new(cause, help));
    }
    Ok(())
}

/// What of the user's a subject or a patch stands for, be it a path or a command line.
pub(super) fn named_in(text: &str) -> Vec<PathBuf> {
    private(
        subject::shown_to(text, Some(Path::new("."))).into_iter().chain([text.into()]).chain(subject::packed_in(text)),
    )
}

/// What of the user's these options show or copy.
pub(super) fn named_by(launch: &Launch) -> Vec<PathBuf> {
    let copied = launch.open.iter().chain(&launch.home).chain(&launch.har).cloned();
    let scripts = launch
        .hook
        .iter()
        .chain(&launch.probe)
        .chain(&launch.migrate)
        .filter_map(|command| subject::own_script(command));
    let of_api = launch.api.iter().flat_map(|command| subject::shown_to(command, Some(Path::new("."))));
    let of_run = launch.run.iter().flat_map(|command| subject::shown_to(command, None));
    private(copied.chain(scripts.map(PathBuf::from)).chain(of_api).chain(of_run))
}

fn private(paths: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    let real = paths.into_iter().flat_map(|path| path.canonicalize());
    let mut paths = Vec::from_iter(real.filter(|path| !sandbox::is_public(path)));
    paths.sort();
    paths.dedup();
    paths
}

/// Reading a device or a file of the kernel's may never end.
fn checksum(path: &Path) -> Option<String> {
    (!sandbox::is_runtime(path)).then(|| subject::checksum(path).ok()?)?
}
