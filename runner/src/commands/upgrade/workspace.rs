//! What a check of all updates keeps in `--out` besides its outputs: downloads, documents, and how far it is.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::failure::Failure;
use crate::files;
use crate::output::{Outputs, is_own_file};
use crate::subject::upgrade::Names;

/// No file of the user's is expected under this name, so all in it may be replaced.
const FOLDER: &str = ".patchwalk";
pub(super) const DOWNLOADS: &str = "downloads";
const STATE: &str = "state.json";

#[derive(Default, Serialize, Deserialize)]
pub(super) struct State {
    /// A hash of all that the verdicts depend on.
    pub key: String,
    /// The updates that touch each application, by its folder, as far as that is known.
    pub touching: BTreeMap<String, Names>,
}

pub(super) struct Workspace {
    pub out: PathBuf,
}

impl Workspace {
    pub fn place(&self, name: &str) -> Result<PathBuf> {
        let folder = self.out.join(FOLDER).join(name);
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        Ok(folder)
    }

    /// The state of the run that goes on, or else a new one, with no earlier run left to be taken for it.
    pub fn begin(&self, key: String, resumes: bool) -> Result<State> {
        let text = fs::read(self.out.join(FOLDER).join(STATE)).ok();
        match text.and_then(|text| serde_json::from_slice::<State>(&text).ok()) {
            Some(earlier) if resumes => {
                let cause = "has other updates, installed packages, options or documents";
                let cause = format!("the run in {} cannot be resumed: it {cause}", self.out.display());
                let help = "give the same command as then, or leave out --resume to start afresh";
                ensure!(earlier.key == key, Failure::new(cause, help));
                return Ok(earlier);
            }
            Some(earlier) => earlier.touching.keys().for_each(|folder| drop(self.clear(folder))),
            None if resumes => {
                eprintln!("note: there is no run in {} to resume, so this one starts afresh", self.out.display());
            }
            None => {}
        }
        let state = State { key, ..State::default() };
        self.save(&state).map(|()| state)
    }

    pub fn save(&self, state: &State) -> Result<()> {
        Ok(files::rewrite(&self.place("")?.join(STATE), &serde_json::to_vec(state)?)?)
    }

    /// Sets aside what an earlier run has left of an application.
    pub fn clear(&self, application: &str) -> Result<()> {
        let folder = self.out.join(application);
        if folder.exists() {
            Outputs::claim(&folder, &[])?.folder.set_run_aside(&folder)?;
        }
        if is_own_file(&self.log(application)) {
            fs::remove_file(self.log(application))?;
        }
        Ok(())
    }

    /// A folder with just these packages, for `--patch`. Reports call the patch by its `name`.
    pub fn patch(&self, application: &str, name: &str, packages: &[PathBuf]) -> Result<PathBuf> {
        let name = format!("patches/{application}/{name}");
        fs::remove_dir_all(self.place(&name)?)?;
        let folder = self.place(&name)?;
        for package in packages.iter().map(|package| files::file_name(package)) {
            symlink(Path::new("../../..").join(DOWNLOADS).join(&package), folder.join(&package))?;
        }
        Ok(folder)
    }

    pub fn log(&self, application: &str) -> PathBuf {
        self.out.join(application).join("logs/check.log")
    }
}
