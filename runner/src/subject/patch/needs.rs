//! The installed packages that an application may use. One too many costs a download; one too few hides a regression.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use patchwalk_core::state::words::brief;
use walkdir::WalkDir;

use super::apt::{self, bare};
use crate::sandbox::Program;
use crate::subject::packages::dpkg_query;
use crate::subject::progress::Task;
use crate::subject::{shell, tool};

const SCRIPT: &str = include_str!("needs.sh");
const TIME_LIMIT: Duration = Duration::from_secs(180);
const PATHS_IN_A_QUERY: usize = 2000;
const DEEPEST_PLUG_IN: usize = 4;
/// Folders of `/usr/lib` and `/usr/share` to which packages add things that are nobody's plug-ins.
#[rustfmt::skip]
const SHARED: &[&str] = &[
    "applications", "apport", "apt", "bash-completion", "bug", "dbus-1", "debug", "doc", "doc-base", "gcc", "help", "icons",
    "info", "lintian", "locale", "man", "menu", "metainfo", "mime", "modules", "pixmaps", "systemd", "udev", "zsh",
];

type Packages = BTreeSet<String>;

/// `own` is the package of its desktop entry, which may not be that of its program.
pub(super) fn packages(program: &Program, own: Option<&str>) -> Result<Packages> {
    let [named, used] = files(program)?.map(|files| owners(&files));
    let (mut named, used) = (named?, used?);
    named.extend(own.map(str::to_owned));
    let mut packages = with_dependencies(&(&used | &related("rdepends", &named, &[])?))?;
    // A plug-in is loaded only when it is needed, so the start does not show it. It lies in its host's folder.
    let mut folders = own_folders(&named, "/usr/share")?;
    folders.extend(own_folders(&packages, "/usr/lib")?.into_iter().filter(|folder| has_a_library(folder)));
    packages.extend(owners(&folders)?);
    packages.extend(related("depends", &named, &[])?);
    with_dependencies(&packages)
}

/// The files that its command names, and all that it uses when it starts.
fn files(program: &Program) -> Result<[BTreeSet<String>; 2]> {
    let words =
        [vec![program.command.clone()], shell::commands(&program.command).unwrap_or_default().concat()].concat();
    let mut view = program.view.clone();
    (view.has_no_recorders, view.probes) = (true, Vec::new());
    let script = format!("set -- {}\n{SCRIPT}", shlex::try_join(words.iter().map(String::as_str))?);
    let mut task = Task::begin(format!("finding out which packages {} uses", brief(&program.command)));
    let (sandbox, _) = tool::run_in_a_sandbox(view, &script, TIME_LIMIT, &mut task)?;
    let root = sandbox.root().context("the sandbox has gone")?;
    Ok(["tmp/named", "tmp/needs"].map(|name| {
        let text = std::fs::read(root.join(name)).unwrap_or_default();
        String::from_utf8_lossy(&text).lines().filter(|path| path.starts_with('/')).map(str::to_owned).collect()
    }))
}

pub(super) fn owners(paths: &BTreeSet<String>) -> Result<Packages> {
    Ok(owned(paths)?.into_iter().map(|(_, package)| package).collect())
}

/// Those of the paths that packages have, each with such a package.
pub(super) fn owned(paths: &BTreeSet<String>) -> Result<BTreeSet<(String, String)>> {
    // dpkg knows a file of a merged /usr by only one of its two names.
    let names = paths.iter().flat_map(|path| [path.clone(), format!("/usr{path}"), path.replacen("/usr/", "/", 1)]);
    let (names, mut owned) = (BTreeSet::from_iter(names), BTreeSet::new());
    for some in Vec::from_iter(names.iter().map(String::as_str)).chunks(PATHS_IN_A_QUERY) {
        let found = dpkg_query(&["--search"], some)?;
        let lines = found.lines().filter(|line| !line.contains("diversion ")).filter_map(|line| line.split_once(": /"));
        for (names, path) in lines {
            owned.extend(names.split(", ").map(|name| (format!("/{path}"), bare(name).to_owned())));
        }
    }
    Ok(owned)
}

/// The folders of these packages that lie right under `top`, or under an architecture's folder there.
fn own_folders(packages: &Packages, top: &str) -> Result<BTreeSet<String>> {
    if packages.is_empty() {
        return Ok(BTreeSet::new());
    }
    let files =
        dpkg_query(&["--show", "--showformat=${db-fsys:Files}"], &Vec::from_iter(packages.iter().map(String::as_str)))?;
    let is_own = |path: &&str| {
        let names = Vec::from_iter(path.strip_prefix(top).unwrap_or_default().split('/').skip(1));
        let is_an_architecture = |name: &str| name.contains("-linux-");
        let is_at_the_top = match names[..] {
            [name] => !is_an_architecture(name) && !SHARED.contains(&name),
            [architecture, _] => is_an_architecture(architecture),
            _ => false,
        };
        is_at_the_top && Path::new(path).is_dir()
    };
    Ok(files.lines().map(str::trim_start).filter(is_own).map(str::to_owned).collect())
}

fn has_a_library(folder: &str) -> bool {
    let mut files = WalkDir::new(folder).max_depth(DEEPEST_PLUG_IN).into_iter().flatten();
    files.any(|file| file.path().extension().is_some_and(|extension| extension == "so"))
}

fn with_dependencies(packages: &Packages) -> Result<Packages> {
    related("depends", packages, &["--recurse", "--no-suggests", "--no-enhances"])
}

/// These packages, and the installed ones that `apt-cache depends` or `rdepends` names for them.
fn related(command: &str, packages: &Packages, options: &[&str]) -> Result<Packages> {
    if packages.is_empty() {
        return Ok(Packages::new());
    }
    let common = ["--installed", "--no-conflicts", "--no-breaks", "--no-replaces", "--"];
    let arguments = [&[command], options, &common, &Vec::from_iter(packages.iter().map(String::as_str))].concat();
    let tree = apt::run("apt-cache", &arguments, Path::new("/"))?;
    let names = tree.lines().filter_map(|line| line.rsplit([' ', '|']).next());
    Ok(names.filter(|name| !name.starts_with('<') && !name.ends_with(':')).map(|name| bare(name).to_owned()).collect())
}
