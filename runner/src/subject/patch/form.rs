//! Tells what the user gave as PATCH, and runs what is needed to open it.

use std::fs::{self, File};
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use zip::ZipArchive;

use super::{diff, leaves_the_clone};
use crate::failure::Failure;
use crate::sandbox::{self, OVERLAID, Sandbox, View};
use crate::subject::packages::dpkg_deb;
use crate::subject::progress::Task;
use crate::subject::{command_line, copy_into, file_name, has_extension, java, list, missing_file, tool};

const TIME_LIMIT: Duration = Duration::from_secs(600);
const ARCHIVES: [&str; 9] = [".zip", ".tar", ".tar.gz", ".tgz", ".tar.xz", ".txz", ".tar.bz2", ".tbz2", ".tar.zst"];
/// Where a sandbox sees the patch's file.
pub(super) const PATCH: &str = "/patch";

pub(super) enum Form {
    Packages(Vec<PathBuf>),
    /// A folder, an archive or a jar, to be laid over the application.
    Files(PathBuf),
    Diff(PathBuf),
    Script(PathBuf),
    Command(String),
}

impl Form {
    pub fn recognise(given: &str) -> Result<Self> {
        let (path, name) = (Path::new(given), given.to_lowercase());
        let is_archive = ARCHIVES.iter().any(|end| name.ends_with(end)) || has_extension(path, "jar");
        let is_diff = has_extension(path, "diff") || has_extension(path, "patch");
        Ok(if path.is_dir() {
            let (packages, others): (Vec<_>, Vec<_>) =
                list(path)?.into_iter().partition(|entry| has_extension(entry, "deb"));
            let is_mixed =
                !packages.is_empty() && others.iter().any(|other| other.is_dir() || has_extension(other, "jar"));
            ensure!(
                !is_mixed,
                Failure::new(
                    format!("{given} holds both packages and other files"),
                    "give only one kind, or a script that applies both"
                )
            );
            if packages.is_empty() { Self::Files(path.to_owned()) } else { Self::Packages(packages) }
        } else if !path.is_file() {
            let names_a_file = is_archive || is_diff || has_extension(path, "deb") || given.contains('/');
            let is_command = given.split_whitespace().nth(1).is_some()
                && given.split_whitespace().next().is_some_and(|word| {
                    word.contains('/')
                        || which::which(word).is_ok()
                        || !names_a_file
                        || crate::subject::shell::is_built_in(word)
                });
            ensure!(
                is_command || !names_a_file || given.starts_with("./") && !is_archive && !is_diff,
                missing_file(given)
            );
            Self::Command(given.to_owned())
        } else if has_extension(path, "deb") {
            Self::Packages(vec![path.to_owned()])
        } else if is_archive {
            Self::Files(path.to_owned())
        } else if !is_diff && (has_extension(path, "sh") || which::which(path.canonicalize()?).is_ok()) {
            Self::Script(path.to_owned())
        } else {
            Self::Diff(path.to_owned())
        })
    }

    pub fn files(&self) -> &[PathBuf] {
        match self {
            Self::Packages(files) => files,
            Self::Files(file) | Self::Diff(file) | Self::Script(file) => std::slice::from_ref(file),
            Self::Command(_) => &[],
        }
    }

    /// Whether it changes an application's own folder, rather than the system under it. A package does so only if it
    /// has files that a folder given as the application has too.
    pub fn is_for(&self, folder: &Path, is_given: bool) -> bool {
        let Self::Packages(files) = self else { return true };
        let listing = String::from_iter(files.iter().filter_map(|file| dpkg_deb(&["--contents"], file, None).ok()));
        let packaged = listing.lines().filter(|line| line.starts_with('-')).filter_map(|line| line.split_once(" ./"));
        let is_shared = |path: &Path| {
            (0..path.iter().count()).any(|skipped| folder.join(PathBuf::from_iter(path.iter().skip(skipped))).is_file())
        };
        is_given && packaged.map(|(_, path)| Path::new(path)).any(is_shared)
    }

    /// Puts the files that it holds into an empty folder. `is_for_system` allows paths that begin with a slash.
    pub fn unpack(&self, staging: &Path, is_for_system: bool) -> Result<()> {
        let check = |name: &str| {
            let path = Path::new(name);
            let is_outside = path.is_absolute()
                && !(is_for_system && OVERLAID.iter().any(|top| path.starts_with(Path::new("/").join(top))));
            ensure!(!is_outside && !path.components().any(|part| part == Component::ParentDir), leaves_the_clone(path));
            Ok(())
        };
        match self {
            Self::Packages(files) => {
                files.iter().try_for_each(|file| dpkg_deb(&["--extract"], file, Some(staging)).map(drop))
            }
            Self::Files(folder) if folder.is_dir() => copy_into(folder, staging),
            Self::Files(jar) if has_extension(jar, "jar") => {
                bail!(Failure::new(
                    "it is not clear where in the system a jar goes",
                    "give a folder that has it under usr/ or opt/"
                ))
            }
            Self::Files(file) if has_extension(file, "zip") => {
                let damaged = |error| {
                    Failure::new(
                        format!("cannot unpack {}: {error}", file.display()),
                        "it may be cut short; download it again",
                    )
                };
                let mut task = Task::begin(format!("unpacking {}", file_name(file)));
                let mut archive = ZipArchive::new(task.watch(File::open(file)?)).map_err(damaged)?;
                archive.file_names().try_for_each(|name| check(&name.replace('\\', "/")))?;
                let outcome = archive.extract(staging);
                task.check()?;
                Ok(outcome.map_err(damaged)?)
            }
            Self::Files(file) => {
                let mut view = workshop(staging);
                view.show_at(file, Path::new(PATCH));
                let sandbox = run(view.clone(), &format!("tar --list --absolute-names --file {PATCH} >/tmp/names"))?;
                let names = fs::read(sandbox.root().context("the sandbox has gone")?.join("tmp/names"))?;
                String::from_utf8_lossy(&names).lines().try_for_each(check)?;
                run(view, &format!("tar --extract --no-same-owner --file {PATCH} && chmod -R u+rwX .")).map(drop)
            }
            Self::Diff(_) | Self::Script(_) | Self::Command(_) => bail!("this kind of patch has no files"),
        }
    }

    /// Runs a diff, a script or a command in a view. Gives the sandbox, which still has what was thrown away.
    pub fn run_in(&self, mut view: View, strip: usize) -> Result<Sandbox> {
        let command = match self {
            Self::Command(command) => {
                command_line::show_outside_paths(command, None, false, &mut view)?;
                command.clone()
            }
            Self::Script(file) => {
                // It may bring the new files along.
                let real = file.canonicalize()?;
                view.show_at(&real, &Path::new(PATCH).join(file_name(&real)));
                if sandbox::belongs_to(&real.with_file_name(""), &real) {
                    view.show_at(&real.with_file_name(""), Path::new(PATCH));
                }
                let shell = if which::which(&real).is_ok() { "" } else { "sh " };
                format!("{shell}{PATCH}/{}", shlex::try_quote(&file_name(&real))?)
            }
            Self::Diff(file) => {
                view.show_at(file, Path::new(PATCH));
                view.show_tool(&sandbox::find("patch", "patch")?);
                diff::command(strip)
            }
            Self::Packages(_) | Self::Files(_) => bail!("this kind of patch is not run"),
        };
        java::find().iter().for_each(|java| java.show(&mut view));
        run(view, &command)
    }
}

/// A sandbox that starts in a folder which it may change.
pub(super) fn workshop(folder: &Path) -> View {
    let mut view = View::headless();
    view.hand_over(folder, Path::new(crate::subject::APP));
    view.working_folder = Some(crate::subject::APP.into());
    view.environment.insert("APP", crate::subject::APP.into());
    view
}

fn run(view: View, command: &str) -> Result<Sandbox> {
    let (sandbox, status) = tool::run_in_a_sandbox(view, command, TIME_LIMIT, &mut Task::begin("applying the patch"))?;
    let cause = match status {
        Some(0) => return Ok(sandbox),
        Some(status) => format!("the patch failed with status {status}"),
        None => "the patch did not finish within 10 minutes".to_owned(),
    };
    let help =
        "check that it is for this version; it runs with no network, and can change only the application's clone";
    bail!(Failure::new(cause, help).with_output(&sandbox.output()))
}
