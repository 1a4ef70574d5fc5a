//! Tells what the user gave as BEFORE, AFTER or APP.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use url::Url;

use super::forms::Packed;
use super::{address, desktop_entry, has_extension, is_archive, list, missing_file};
use crate::failure::Failure;
use crate::site::find_index;

pub(super) enum Kind {
    Program(Packaging),
    /// A folder with an index, or one page.
    Pages(PathBuf),
    Live(Url),
}

pub(super) enum Packaging {
    Jar(PathBuf),
    Packages(Vec<PathBuf>),
    Packed(Packed),
    Tree(PathBuf),
    CommandLine(String),
}

pub(super) fn recognise(given: &str, has_run: bool) -> Result<Kind> {
    let path = Path::new(given);
    if is_address(given) {
        return Ok(Kind::Live(address::parse(given, "the application's URL")?));
    }
    if path.is_file() && is_page(path) || !has_run && find_index(path).is_some() {
        return Ok(Kind::Pages(path.to_owned()));
    }
    recognise_program(given, has_run).map(Kind::Program)
}

pub(super) fn is_address(given: &str) -> bool {
    ["http://", "https://"].iter().any(|scheme| given.trim_start().to_lowercase().starts_with(scheme))
}

pub(super) fn is_page(path: &Path) -> bool {
    has_extension(path, "html") || has_extension(path, "htm")
}

fn recognise_program(given: &str, has_run: bool) -> Result<Packaging> {
    let path = Path::new(given);
    let is_one_word = !given.contains(char::is_whitespace);
    if let Some(packed) = Packed::recognise(given)? {
        return Ok(Packaging::Packed(packed));
    }
    if path.is_dir() {
        return recognise_folder(given, has_run);
    }
    if path.is_file() && has_extension(path, "jar") {
        return Ok(Packaging::Jar(path.to_owned()));
    }
    // Some packages put a link to their jar on PATH, and leave it to the kernel to find Java.
    if let Some(jar) =
        which::which(given).ok().and_then(|link| link.canonicalize().ok()).filter(|real| has_extension(real, "jar"))
    {
        return Ok(Packaging::Jar(jar));
    }
    if path.is_file() && has_extension(path, "deb") {
        return Ok(Packaging::Packages(vec![path.to_owned()]));
    }
    if path.is_file() && has_extension(path, "desktop") {
        let command = desktop_entry::command(&String::from_utf8_lossy(&std::fs::read(path)?));
        let hidden = || Failure::new(format!("{given} has no command that a menu would start"), "give the command");
        return Ok(Packaging::CommandLine(command.ok_or_else(hidden)?));
    }
    if !path.exists() && is_one_word && (has_run || is_archive(path) || is_page(path)) && !given.is_empty() {
        bail!(missing_file(given));
    }
    if has_run {
        bail!(Failure::new(
            format!("--run goes with a folder, a .jar or a package, and `{given}` is none of them"),
            "check the path, or leave out --run if it is a command line",
        ));
    }
    if path.is_file() && (given.contains('/') || which::which(given).is_err()) {
        let program = if given.contains('/') { given.to_owned() } else { format!("./{given}") };
        return Ok(Packaging::CommandLine(shlex::try_quote(&program)?.into_owned()));
    }
    Ok(Packaging::CommandLine(given.to_owned()))
}

fn recognise_folder(given: &str, has_run: bool) -> Result<Packaging> {
    let entries = list(Path::new(given))
        .map_err(|error| Failure::new(format!("cannot read {given}: {error}"), "check its permissions"))?;
    let rpms = Vec::from_iter(entries.iter().filter(|entry| has_extension(entry, "rpm")).cloned());
    let (packages, others): (Vec<_>, Vec<_>) = entries.into_iter().partition(|entry| has_extension(entry, "deb"));
    // An installed tree may have a stray package in it.
    let is_tree = has_run && others.iter().any(|entry| entry.is_dir() || has_extension(entry, "jar"));
    Ok(if !packages.is_empty() && !is_tree {
        Packaging::Packages(packages)
    } else if !rpms.is_empty() && !is_tree {
        Packaging::Packed(Packed::Rpms(rpms))
    } else if !has_run && which::which(given).is_ok() {
        Packaging::CommandLine(given.to_owned())
    } else {
        Packaging::Tree(given.into())
    })
}
