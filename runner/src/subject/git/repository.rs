//! The user's repository, or that of a submodule. It is only ever read.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::failure::Failure;
use crate::sandbox::{self, normalize};
use crate::subject::progress::Task;
use crate::subject::tool;

#[derive(Clone)]
pub(super) struct Repository {
    here: PathBuf,
    /// The top of its working tree, which a submodule need not have.
    top: PathBuf,
    /// `here` is a submodule's git folder, which git would not find by itself.
    is_store: bool,
    /// The way from the top of the working tree to `here`.
    pub subfolder: PathBuf,
    /// Variables such as `GIT_INDEX_FILE`, which in a hook would lead every git command back to the user's repository.
    own_variables: String,
}

impl Repository {
    pub fn around(here: &Path) -> Result<Self> {
        sandbox::find("git", "git")?;
        let (top, subfolder, own_variables) = Default::default();
        let mut repository = Self { here: here.to_owned(), top, is_store: false, subfolder, own_variables };
        let outside = Failure::new("the current folder is not in a git repository", "run Patchwalk inside one");
        repository.subfolder = repository.ask(&["rev-parse", "--show-prefix"], outside)?.into();
        repository.top = normalize(&here.join(repository.read(&["rev-parse", "--show-cdup"])?));
        repository.own_variables = repository.read(&["rev-parse", "--local-env-vars"])?;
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

    /// Whether tracked files have changes that are not committed.
    pub fn is_dirty(&self) -> bool {
        let status = self.read(&["--no-optional-locks", "status", "--porcelain", "--untracked-files=no"]);
        status.is_ok_and(|changes| !changes.is_empty())
    }

    /// The repository on this machine that has a submodule's commit.
    pub fn submodule(&self, name: &Path, path: &Path, commit: &str) -> Result<Option<Self>> {
        let top = self.top.join(path);
        // A linked working tree has submodules of its own, besides those of the main one.
        let stores = [self.path("modules")?.join(name), self.common_folder()?.join("modules").join(name)];
        let stores = stores.into_iter().chain([top.join(".git")]).filter(|store| store.exists());
        let mut candidates = stores.map(|here| Self { here, top: top.clone(), is_store: true, ..self.clone() });
        Ok(candidates.find(|candidate| candidate.commit(commit).is_ok()))
    }

    /// Where Git LFS keeps the files that it has fetched.
    pub fn large_files(&self) -> Result<PathBuf> {
        let storage = self.read(&["config", "--default=lfs", "--type=path", "--get", "lfs.storage"])?;
        Ok(self.common_folder()?.join(storage).join("objects"))
    }

    /// Makes a repository that borrows this one's objects. Unlike a clone, that also works for a shallow one.
    pub fn check_out(&self, commit: &str, root: &Path) -> Result<()> {
        let git = |arguments: &[&str]| self.in_checkout(root, arguments).map(drop);
        fs::create_dir_all(root)?;
        let format = self.read(&["rev-parse", "--show-object-format"])?;
        git(&["init", "--quiet", "--template=", "--object-format", &format])?;
        fs::write(root.join(".git/objects/info/alternates"), self.path("objects")?.as_os_str().as_bytes())?;
        if let Ok(boundary) = fs::read(self.path("shallow")?) {
            fs::write(root.join(".git/shallow"), boundary)?;
        }
        // Builds often take their version from `git describe`.
        let tags = self.read(&["for-each-ref", "--format=%(objectname) %(refname)", "refs/tags"])?;
        fs::write(root.join(".git/packed-refs"), tags.lines().flat_map(|tag| [tag, "\n"]).collect::<String>())?;
        git(&["config", "remote.origin.url", &self.origin()?])?;
        git(&["checkout", "--quiet", "--detach", commit])
    }

    /// Runs git in a checkout, and gives the fields that it ends with a zero byte.
    pub fn in_checkout(&self, root: &Path, arguments: &[&str]) -> Result<Vec<PathBuf>> {
        let help = "check that TMPDIR has room, and that the clone is not a partial one (--filter)";
        let mut git = self.command("git", root);
        git.env("GIT_LFS_SKIP_SMUDGE", "1").args(["-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false"]);
        let failure = Failure::new("git cannot check out a revision", help);
        let output = tool::output(git.args(arguments), &mut Task::begin("checking out a revision"), failure)?;
        let fields = output.split(|byte| *byte == 0).filter(|field| !field.is_empty());
        Ok(fields.map(|field| OsStr::from_bytes(field).into()).collect())
    }

    /// A command in a checkout, with nothing that leads it back here.
    pub fn command(&self, program: &str, folder: &Path) -> Command {
        let mut command = tool::command(program);
        for variable in self.own_variables.lines() {
            command.env_remove(variable);
        }
        command.current_dir(folder);
        command
    }

    /// What a submodule's relative URL starts from: the current branch's remote, or else the working tree.
    fn origin(&self) -> Result<String> {
        let setting = |name: &str, default: &str| self.read(&["config", "--default", default, "--get", name]);
        let branch = self.read(&["branch", "--show-current"])?;
        let remote = setting(&format!("branch.{branch}.remote"), "origin")?;
        let url = setting(&format!("remote.{remote}.url"), ".")?;
        Ok(if url.contains(':') { url } else { normalize(&self.top.join(url)).to_string_lossy().into_owned() })
    }

    fn path(&self, name: &str) -> Result<PathBuf> {
        Ok(self.here.join(self.read(&["rev-parse", "--git-path", name])?))
    }

    fn common_folder(&self) -> Result<PathBuf> {
        Ok(self.here.join(self.read(&["rev-parse", "--git-common-dir"])?))
    }

    fn read(&self, arguments: &[&str]) -> Result<String> {
        self.ask(arguments, Failure::new("git cannot read this repository", "check that `git status` works here"))
    }

    fn ask(&self, arguments: &[&str], failure: Failure) -> Result<String> {
        let mut git = tool::command("git");
        git.current_dir(&self.here);
        if self.is_store {
            // Its settings may name a working tree that is gone.
            git = self.command("git", Path::new("/"));
            git.arg("--git-dir").arg(&self.here).arg("--work-tree=/");
        }
        let answer = tool::text(git.args(arguments), &mut Task::begin("reading the repository"), failure)?;
        Ok(answer.trim_end_matches('\n').to_owned())
    }
}
