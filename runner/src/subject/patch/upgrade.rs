//! Downloads what apt would upgrade for an application. It installs nothing, and needs no root.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::apt::{self, bare};
use super::needs;
use crate::failure::Failure;
use crate::subject::packages::dpkg_query;
use crate::subject::{Subject, has_extension, list};

/// `named` takes the place of the packages that the application needs.
pub(super) fn download(subject: &mut Subject, named: &[String], folder: &Path) -> Result<Vec<PathBuf>> {
    let (label, help) = (subject.label.clone(), "name them: --upgrade PACKAGE...");
    let wanted = match subject.program() {
        _ if !named.is_empty() => installed(named)?,
        Some(program) => needs::packages(program)?,
        None => BTreeSet::new(),
    };
    ensure!(
        !wanted.is_empty(),
        Failure::new(format!("{label} uses no installed package that Patchwalk can tell"), help)
    );
    let upgradable = plan(&["dist-upgrade"])?.into_keys().filter(|name| wanted.contains(bare(name)));
    let upgradable = Vec::from_iter(upgradable);
    let subject = if named.is_empty() { format!("{label} and its libraries") } else { named.join(", ") };
    ensure!(
        !upgradable.is_empty(),
        Failure::new(format!("apt has no upgrade for {subject}"), "if its lists are old, run: sudo apt update")
    );

    let arguments = ["install", "--only-upgrade", "--"].into_iter().chain(upgradable.iter().map(String::as_str));
    let versions = Vec::from_iter(
        plan(&Vec::from_iter(arguments))?.into_iter().map(|(name, version)| format!("{name}={version}")),
    );
    eprintln!("Downloading {}", versions.join(" "));
    apt::run(
        "apt-get",
        &[&["download", "--"], &Vec::from_iter(versions.iter().map(String::as_str))[..]].concat(),
        folder,
    )?;
    Ok(list(folder)?.into_iter().filter(|file| has_extension(file, "deb")).collect())
}

fn installed(named: &[String]) -> Result<BTreeSet<String>> {
    let names = named.iter().map(|name| name.trim().to_lowercase());
    names
        .map(|name| {
            let is_installed =
                dpkg_query(&["--show", "--showformat=${db:Status-Status}"], &[&name])?.starts_with("installed");
            ensure!(
                is_installed,
                Failure::new(
                    format!("the package {name} is not installed"),
                    "give the application first, as in: check APP --upgrade PACKAGE"
                )
            );
            Ok(bare(&name).to_owned())
        })
        .collect()
}

/// The packages that a command of apt's would install, with their versions.
fn plan(command: &[&str]) -> Result<BTreeMap<String, String>> {
    let simulation = apt::run("apt-get", &[&["--simulate"], command].concat(), Path::new("/"))?;
    let step = |line: &str| {
        let (name, rest) = line.strip_prefix("Inst ")?.split_once(' ')?;
        Some((name.to_owned(), rest.split_once('(')?.1.split(' ').next()?.to_owned()))
    };
    Ok(simulation.lines().filter_map(step).collect())
}
