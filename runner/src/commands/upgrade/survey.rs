//! Finds the applications that the pending updates touch.

use std::sync::Mutex;

use anyhow::Result;

use super::schedule::share_out;
use super::workspace::{State, Workspace};
use crate::cancel::cancelled;
use crate::overview::Checked;
use crate::subject::upgrade::{Application, Names, Pending};

/// Other outputs have these names.
const RESERVED: [&str; 3] = ["previous-run", "journal", "logs"];
const LONGEST_NAME: usize = 60;

/// Those of which it is not known count as touched, and say why.
pub(super) fn touched(
    applications: Vec<Application>,
    pending: &Pending,
    (workspace, state): (&Workspace, State),
    cores: usize,
) -> Vec<Checked> {
    let folders = folders(applications.iter().map(|application| application.name.as_str()));
    let mut all = Vec::from_iter(applications.into_iter().zip(folders).map(|(it, out)| Checked::new(it, out)));
    let unknown = Vec::from_iter(all.iter_mut().filter(|one| !state.touching.contains_key(&one.out)));
    let state = Mutex::new(state);
    share_out(unknown, cores, None, |one, _| {
        let surveyed = touching(one, pending, workspace).and_then(|names| {
            let mut state = state.lock().unwrap();
            state.touching.insert(one.out.clone(), names);
            workspace.save(&state)
        });
        one.failure = surveyed.err().filter(|_| !cancelled()).map(|error| format!("{error:#}"));
    });
    let touching = state.into_inner().unwrap().touching;
    all.retain_mut(|one| {
        let Some(names) = touching.get(&one.out) else { return true };
        one.updates.extend(pending.updates.iter().filter(|update| names.contains(&update.name)).cloned());
        !names.is_empty()
    });
    all
}

fn touching(one: &Checked, pending: &Pending, workspace: &Workspace) -> Result<Names> {
    let updates = pending.of(&one.application.packages()?)?;
    if !updates.is_empty() {
        workspace.clear(&one.out)?;
    }
    Ok(updates.into_iter().map(|update| update.name).collect())
}

/// For each name a folder of its own, which is safe in a path and in a link.
fn folders<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut folders = Vec::new();
    for name in names.map(str::to_lowercase) {
        let words = name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut stem = Vec::from_iter(words).join("-");
        stem.truncate(LONGEST_NAME);
        let stem = if stem.is_empty() { "application".to_owned() } else { stem };
        let mut choices = [stem.clone()].into_iter().chain((2_usize..).map(|number| format!("{stem}-{number}")));
        folders.extend(choices.find(|choice| !folders.contains(choice) && !RESERVED.contains(&choice.as_str())));
    }
    folders
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_two_applications_share_a_folder_and_none_leaves_the_outputs() {
        let names = ["LibreOffice Writer", "Files", "files!", "../..", "日本語", "Journal"];
        let folders = ["libreoffice-writer", "files", "files-2", "application", "application-2", "journal-2"];
        assert_eq!(super::folders(names.into_iter()), folders);
    }
}
