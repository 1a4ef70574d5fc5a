//! The user's repository, which is only ever read.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::failure::Failure;
use crate::sandbox;

pub(super) struct Repository {
    here: PathBuf,
    /// The way from the top of the working tree to `here`.
    pub subfolder: PathBuf,
    /// Variables such as `GIT_INDEX_FILE`, which in a hook would lead every git command back to the user's repository.
    own_variables: String,
}

impl Repository {
    pub fn around(here: &Path) -> Result<Self> {
        sandbox::find("git", "git")?;
        let mut repository = Self { here: here.to_owned(), subfolder: PathBuf::new(), own_variables: String::new() };
        let outside = Failure::new("the current folder is not in a git repository", "run Patchwalk inside one");
        repository.subfolder = repository.ask(&["rev-parse", "--show-prefix"], outside)?.into();
        repository.own_variables = repository.ask(&["rev-parse", "--local-env-vars"], unreadable())?;
        Ok(repository)
    }

    pub fn commit(&self, revision: &str) -> Result<String> {
        let unknown = || {
            let help = "check the spelling, or fetch it; a shallow clone, as in CI, needs git fetch --unshallow";
            Failure::new(format!("{revision} is not a revision of this repository"), help)
        };
        let verify = |name: &str| self.ask(&["rev-parse", "--verify", "--end-of-options", name], unknown());
        verify(&format!("{}^{{commit}}", verify(revision)?))
    }

    pub fn merge_base(&self, one: &str, other: &str) -> Result<String> {
        let help = "write the range with two dots, or fetch more history: git fetch --unshallow";
        self.ask(&["merge-base", one, other], Failure::new("the two revisions have no common ancestor", help))
    }

    /// Makes a repository that borrows this one's objects. Unlike a clone, that also works for a shallow one.
    pub fn check_out(&self, commit: &str, root: &Path) -> Result<()> {
        let git = |arguments: &[&str]| {
            let help = "check that TMPDIR has room, and that the clone is not a partial one (--filter)";
            let mut git = self.command("git", root);
            git.env("GIT_LFS_SKIP_SMUDGE", "1").args(["-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false"]);
            output(git.args(arguments), Failure::new(format!("git cannot check out {commit}"), help))
        };
        let read = |arguments: &[&str]| self.ask(arguments, unreadable());
        let path = |name| read(&["rev-parse", "--git-path", name]).map(|path| self.here.join(path));
        fs::create_dir(root)?;
        git(&["init", "--quiet", "--template=", "--object-format", &read(&["rev-parse", "--show-object-format"])?])?;
        fs::write(root.join(".git/objects/info/alternates"), path("objects")?.as_os_str().as_encoded_bytes())?;
        if let Ok(boundary) = fs::read(path("shallow")?) {
            fs::write(root.join(".git/shallow"), boundary)?;
        }
        // Builds often take their version from `git describe`.
        let tags = read(&["for-each-ref", "--format=%(objectname) %(refname)", "refs/tags"])?;
        fs::write(root.join(".git/packed-refs"), tags.lines().flat_map(|tag| [tag, "\n"]).collect::<String>())?;
        git(&["checkout", "--quiet", "--detach", commit]).map(drop)
    }

    /// A command in a checkout, with nothing that leads it back here.
    pub fn command(&self, program: &str, folder: &Path) -> Command {
        let mut command = Command::new(program);
        for variable in self.own_variables.lines() {
            command.env_remove(variable);
        }
        command.current_dir(folder);
        command
    }

    fn ask(&self, arguments: &[&str], failure: Failure) -> Result<String> {
        output(Command::new("git").current_dir(&self.here).args(arguments), failure)
    }
}

fn output(git: &mut Command, failure: Failure) -> Result<String> {
    Ok(failure.unless_it_succeeds(git)?.trim_end_matches('\n').to_owned())
}

fn unreadable() -> Failure {
    Failure::new("git cannot read this repository", "check that `git status` works here")
}
