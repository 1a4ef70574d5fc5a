//! The GUI applications that are installed, as a desktop's menu would list them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::Names;
use crate::cli::Launch;
use crate::subject::desktop_entry::Entry;
use crate::subject::patch::needs;
use crate::subject::{self, has_extension};

const USUAL_FOLDERS: &str = "/usr/local/share:/usr/share";
/// An application with one of these keys brings its own libraries, which apt does not update.
const SELF_CONTAINED: [&str; 2] = ["X-Flatpak", "X-SnapInstanceName"];

#[derive(Clone, Debug)]
pub(crate) struct Application {
    pub name: String,
    pub command: String,
    /// The command for a document, if it opens any.
    pub opening: Option<String>,
    /// The media types that it opens.
    pub types: Vec<String>,
    /// The one that has its desktop entry.
    pub package: Option<String>,
}

impl Application {
    fn of(entry: &Entry<'_>, package: Option<String>) -> Option<Self> {
        let is_for_a_menu = entry.value("Type").is_none_or(|kind| kind == "Application")
            && entry.value("Terminal") != Some("true")
            && entry.value("TryExec").is_none_or(|program| which::which(program).is_ok())
            && SELF_CONTAINED.iter().all(|key| entry.value(key).is_none());
        let command = entry.command().filter(|_| is_for_a_menu)?;
        let types = entry.value("MimeType").unwrap_or_default().split(';').filter(|kind| !kind.is_empty());
        Some(Self {
            name: entry.value("Name").filter(|name| !name.is_empty()).unwrap_or(&command).to_owned(),
            opening: entry.command_for_a_document(),
            types: types.map(|kind| kind.trim().to_lowercase()).collect(),
            command,
            package,
        })
    }

    /// Further entries often start the same program at its preferences, or with a new document.
    fn is_a_part_of(&self, other: &Self) -> bool {
        self.package == other.package
            && self.package.is_some()
            && self.command.starts_with(&format!("{} ", other.command))
    }

    /// An entry may outlive its program, and menus then hide it.
    pub fn has_its_program(&self) -> bool {
        shlex::split(&self.command).unwrap_or_default().first().is_some_and(|program| which::which(program).is_ok())
    }

    /// The installed packages that it may use. This starts it, in a sandbox.
    pub fn packages(&self) -> Result<Names> {
        let mut subjects = subject::prepare(&[&self.command], &Launch::default())?;
        needs::packages(subjects[0].program().context("it is not a program")?, self.package.as_deref())
    }
}

pub(crate) fn applications() -> Result<Vec<Application>> {
    let entries = entries();
    let owners = needs::owned(&entries.iter().map(|path| path.to_string_lossy().into_owned()).collect())?;
    let mut all = Vec::<Application>::new();
    for path in &entries {
        let package = owners.iter().find(|(owned, _)| Path::new(owned) == path).map(|(_, package)| package.clone());
        let text = String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned();
        let application = Application::of(&Entry::parse(&text), package);
        all.extend(application.filter(|new| all.iter().all(|known| known.command != new.command)));
    }
    let mut wholes = Vec::from_iter(all.iter().filter(|one| !all.iter().any(|other| one.is_a_part_of(other))).cloned());
    wholes.sort_by_key(|application| application.name.to_lowercase());
    Ok(wholes)
}

/// An entry hides those of its name in the later folders.
fn entries() -> Vec<PathBuf> {
    let folders = env::var_os("XDG_DATA_DIRS").filter(|folders| !folders.is_empty()).unwrap_or(USUAL_FOLDERS.into());
    let mut entries = BTreeMap::new();
    for folder in env::split_paths(&folders).map(|folder| folder.join("applications")) {
        let files = WalkDir::new(&folder).into_iter().flatten().map(walkdir::DirEntry::into_path);
        for file in files.filter(|file| has_extension(file, "desktop") && file.is_file()) {
            entries.entry(file.strip_prefix(&folder).unwrap_or(&file).to_owned()).or_insert(file);
        }
    }
    entries.into_values().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn application(lines: &str, package: &str) -> Option<Application> {
        Application::of(&Entry::parse(&format!("[Desktop Entry]\n{lines}")), Some(package.to_owned()))
    }

    #[test]
    fn what_has_no_window_or_does_not_use_the_system_is_left_out() {
        assert!(application("Exec=notes\nTerminal=false\nTryExec=sh", "notes").is_some());
        for line in ["Terminal=true", "Type=Link", "TryExec=/nowhere/notes", "X-Flatpak=org.notes", "NoDisplay=true"] {
            assert!(application(&format!("Exec=notes\n{line}"), "notes").is_none(), "{line}");
        }
    }

    #[test]
    fn more_options_make_another_application_only_in_another_package() {
        let of = |command: &str, package| application(&format!("Exec={command}"), package).unwrap();
        assert!(of("office --settings", "office").is_a_part_of(&of("office", "office")));
        assert!(!of("office --writer", "office-writer").is_a_part_of(&of("office", "office")));
    }
}
