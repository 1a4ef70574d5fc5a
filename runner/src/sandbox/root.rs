//! An image's or a Flatpak's own system. A second bubblewrap enters it from within the sandbox, so the display, the
//! agents and the supervisor need nothing of it.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::layout::USER_ID;
use super::{CHANNEL, tools};

/// The script in the channel that runs its arguments in the root.
pub(super) const ENTRANCE: &str = "enter";

#[derive(Clone, Debug, Default)]
pub(crate) struct Root {
    /// Folders of the sandbox, each with the place where the application sees it.
    pub folders: Vec<(PathBuf, PathBuf)>,
    /// What else bubblewrap is to do there.
    pub arguments: Vec<String>,
    pub has_a_shell: bool,
}

impl Root {
    /// A command line of the sandbox that runs a program in the root.
    pub fn program(words: &str) -> String {
        format!("/bin/sh {CHANNEL}/{ENTRANCE} {words}")
    }

    /// The same for a command line. A root with no shell can run only a program with its arguments.
    pub fn command(&self, line: &str) -> String {
        Self::program(&if self.has_a_shell { format!("/bin/sh -c {}", quoted(line)) } else { line.to_owned() })
    }

    /// The same for the application's own, to which the drivers add words.
    pub fn application(&self, line: &str) -> String {
        match self.has_a_shell && !line.trim_end().ends_with([';', '&']) {
            true => format!("{} sh", self.command(&format!("{} \"$@\"", line.trim_end()))),
            false => self.command(line),
        }
    }

    /// Where the application sees a path of the sandbox.
    pub fn place_of(&self, path: &Path) -> Option<PathBuf> {
        self.folders.iter().find_map(|(folder, place)| Some(place.join(path.strip_prefix(folder).ok()?)))
    }

    pub(super) fn entrance<'a>(&self, variables: impl Iterator<Item = (&'a String, &'a String)>) -> Result<String> {
        let mut words = vec![tools::find_bubblewrap()?.to_string_lossy().into_owned()];
        words.extend(["--unshare-user", "--uid", USER_ID, "--gid", USER_ID].map(String::from));
        for (folder, place) in &self.folders {
            words.extend(["--bind".into(), folder.to_string_lossy().into(), place.to_string_lossy().into()]);
        }
        words.extend(["--bind", "/proc", "/proc", "--dev-bind", "/dev", "/dev"].map(String::from));
        words.extend(["--ro-bind-try", "/commands", "/commands"].map(String::from));
        words.extend(self.arguments.iter().cloned());
        words.extend(variables.flat_map(|(name, value)| ["--setenv".into(), name.clone(), value.clone()]));
        Ok(format!("exec {} -- \"$@\"\n", Vec::from_iter(words.iter().map(|word| quoted(word))).join(" ")))
    }
}

pub(super) fn quoted(word: &str) -> String {
    format!("'{}'", word.replace('\'', r"'\''"))
}
