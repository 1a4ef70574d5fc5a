//! What can be started in an unpacked package.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::{desktop_entry, file_name, has_extension, list};
use crate::failure::Failure;

pub(super) struct Starters {
    /// The commands of its desktop entries.
    entries: Vec<String>,
    programs: Vec<String>,
}

impl Starters {
    pub fn of(folder: &Path) -> Self {
        let inside =
            |places: &'static [&str]| places.iter().flat_map(|place| list(&folder.join(place)).unwrap_or_default());
        let entries = inside(&["usr/share/applications", "usr/local/share/applications"])
            .filter(|entry| has_extension(entry, "desktop"))
            .filter_map(|entry| fs::read(follow_inside(folder, entry)).ok())
            .filter_map(|bytes| desktop_entry::command(&String::from_utf8_lossy(&bytes)));
        let programs = inside(&["usr/bin", "usr/games", "usr/local/bin", "bin"])
            .filter(|program| !program.is_dir())
            .filter_map(|program| Some(shlex::try_quote(&file_name(&program)).ok()?.into_owned()));
        Self { entries: entries.collect(), programs: programs.collect() }
    }

    /// It is least for the package that has the application in it.
    pub fn rank(&self) -> (bool, bool) {
        (self.entries.is_empty(), self.programs.is_empty())
    }
}

/// A package's absolute link means a file of the package, not of this machine.
fn follow_inside(root: &Path, path: PathBuf) -> PathBuf {
    let target = fs::read_link(&path).ok().and_then(|target| Some(root.join(target.strip_prefix("/").ok()?)));
    target.unwrap_or(path)
}

/// The one thing to start in the packages of these names.
pub(super) fn only_command<'a>(all: impl Iterator<Item = &'a Starters> + Clone, names: &[&str]) -> Result<String> {
    let entries: BTreeSet<_> = all.clone().flat_map(|own| &own.entries).map(String::as_str).collect();
    let programs: BTreeSet<_> = all.flat_map(|own| &own.programs).map(String::as_str).collect();
    let names = names.join(", ");
    match Vec::from_iter(if entries.is_empty() { programs } else { entries }).as_slice() {
        // Further entries often start the same program at its preferences, or with a new document.
        [plain, others @ ..] if others.iter().all(|other| other.starts_with(&format!("{plain} "))) => {
            Ok((*plain).to_owned())
        }
        [] => bail!(Failure::new(
            format!("there is no desktop entry and no program in {names}"),
            "say what to start with --run 'COMMAND', or give a folder with all of the application's packages",
        )),
        candidates => bail!(Failure::new(
            format!("there is more than one thing to start in {names}: {}", candidates.join(", ")),
            format!("choose one, as in --run {}", shlex::try_quote(candidates[0])?),
        )),
    }
}
