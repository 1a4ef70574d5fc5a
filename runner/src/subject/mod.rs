//! Turns what the user gave as BEFORE, AFTER or APP into a command and the files that its sandbox shows.

mod command_line;
mod desktop_entry;
mod jar;
pub(crate) mod java;
mod layer;
mod manifest;
mod packages;
mod shell;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::failure::Failure;
use crate::sandbox::{self, Scratch, View};
use crate::site::Site;

/// Where both sides see an installed tree or a jar.
const APP: &str = "/app";

/// One version of an application, ready to be launched any number of times.
#[derive(Debug)]
pub(crate) struct Subject {
    /// A short name for people.
    pub label: String,
    pub form: Form,
    /// Holds its files, if they were unpacked or built.
    _scratch: Vec<Scratch>,
}

#[derive(Debug)]
pub(crate) enum Form {
    Program(Program),
    Site(Site),
}

#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// A command line for the sandbox's shell.
    pub command: String,
    pub view: View,
}

/// A program, before it is known whether it shows windows or serves pages.
struct Installed {
    label: String,
    program: Program,
    unpacked: Option<Scratch>,
}

enum Kind {
    Jar(PathBuf),
    Packages(Vec<PathBuf>),
    Tree(PathBuf),
    CommandLine(String),
}

/// Prepares the sides of a run together, so that they can be given the same paths.
pub(crate) fn prepare(given: &[&str], run: Option<&str>) -> Result<Vec<Subject>> {
    if run.is_some_and(|run| run.trim().is_empty()) {
        bail!(Failure::new("--run is empty", "give the command that starts the application"));
    }
    let kinds = given.iter().map(|given| recognise(given, run.is_some())).collect::<Result<Vec<_>>>()?;
    let jars = kinds.iter().filter_map(|kind| if let Kind::Jar(path) = kind { Some(path.as_path()) } else { None });
    let jar_place = jar::common_place(&jars.collect::<Vec<_>>());
    let prepare_one = |kind: &Kind| {
        let Installed { label, mut program, unpacked } = match kind {
            Kind::Jar(path) => jar::prepare(path, &jar_place, run)?,
            Kind::Packages(files) => packages::prepare(files, run)?,
            Kind::Tree(folder) => prepare_tree(folder, run)?,
            Kind::CommandLine(line) => command_line::prepare(line)?,
        };
        if let Some(run) = run {
            command_line::show_outside_paths(run, &mut program.view)?;
        }
        // Wrapper scripts need Java too, but one that lacks it may bring its own.
        if let Ok(java) = java::find() {
            java.show(&mut program.view);
        }
        Ok(Subject { label, form: Form::Program(program), _scratch: Vec::from_iter(unpacked) })
    };
    kinds.iter().map(prepare_one).collect()
}

fn recognise(given: &str, has_run: bool) -> Result<Kind> {
    let path = Path::new(given);
    let is_one_word = !given.contains(char::is_whitespace);
    let is_url = ["http://", "https://"].iter().any(|scheme| given.to_lowercase().starts_with(scheme));
    let is_page = (path.is_file() || is_one_word) && (has_extension(path, "html") || has_extension(path, "htm"));
    if is_url || is_page || !has_run && path.is_dir() && path.join("index.html").is_file() {
        bail!(Failure::new(
            format!("{given} is a web application, and this version checks Java applications only"),
            "give a .jar, a .deb, a folder with --run, or a command line",
        ));
    }
    if path.is_dir() {
        return recognise_folder(given, has_run);
    }
    if path.is_file() && has_extension(path, "jar") {
        return Ok(Kind::Jar(path.to_owned()));
    }
    // Some packages put a link to their jar on PATH, and leave it to the kernel to find Java.
    if let Some(jar) =
        which::which(given).ok().and_then(|link| link.canonicalize().ok()).filter(|real| has_extension(real, "jar"))
    {
        return Ok(Kind::Jar(jar));
    }
    if path.is_file() && has_extension(path, "deb") {
        return Ok(Kind::Packages(vec![path.to_owned()]));
    }
    if !path.exists() && is_one_word && (has_run || is_archive(path)) && !given.is_empty() {
        bail!(missing_file(given));
    }
    if has_run {
        bail!(Failure::new(
            format!("--run goes with a folder, a .jar or a .deb, and `{given}` is none of them"),
            "check the path, or leave out --run if it is a command line",
        ));
    }
    if path.is_file() && (given.contains('/') || which::which(given).is_err()) {
        let program = if given.contains('/') { given.to_owned() } else { format!("./{given}") };
        return Ok(Kind::CommandLine(shlex::try_quote(&program)?.into_owned()));
    }
    Ok(Kind::CommandLine(given.to_owned()))
}

fn recognise_folder(given: &str, has_run: bool) -> Result<Kind> {
    let entries = list(Path::new(given))
        .map_err(|error| Failure::new(format!("cannot read {given}: {error}"), "check its permissions"))?;
    let (packages, others): (Vec<_>, Vec<_>) = entries.into_iter().partition(|entry| has_extension(entry, "deb"));
    // An installed tree may have a stray package in it.
    let is_tree = has_run && others.iter().any(|entry| entry.is_dir() || has_extension(entry, "jar"));
    Ok(if !packages.is_empty() && !is_tree {
        Kind::Packages(packages)
    } else if !has_run && which::which(given).is_ok() {
        Kind::CommandLine(given.to_owned())
    } else {
        Kind::Tree(given.into())
    })
}

fn prepare_tree(folder: &Path, run: Option<&str>) -> Result<Installed> {
    let Some(run) = run else {
        bail!(Failure::new(
            format!("{} is a folder, and nothing says how to start the application in it", folder.display()),
            "add --run with a command to run inside it, such as --run 'java -jar app.jar' or --run ./bin/start",
        ));
    };
    let real = folder.canonicalize()?;
    if sandbox::is_too_broad(&real) {
        bail!(Failure::new(
            format!("{} holds far more than an application, so the sandbox will not show it", folder.display()),
            "put the application in a folder of its own",
        ));
    }
    let mut view = View::default();
    view.show_at(&real, Path::new(APP));
    view.working_folder = Some(APP.into());
    view.environment.insert("APP", APP.into());
    Ok(Installed { label: file_name(&real), program: Program { command: run.to_owned(), view }, unpacked: None })
}

fn list(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    entries.sort();
    Ok(entries)
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn is_archive(path: &Path) -> bool {
    has_extension(path, "jar") || has_extension(path, "deb")
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn missing_file(name: &str) -> Failure {
    Failure::new(format!("{name} does not exist"), "check the path; a relative one starts at the current folder")
}
