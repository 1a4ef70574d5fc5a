//! What `apt-get dist-upgrade` would do, by apt's own simulation.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;

use crate::sandbox::Scratch;
use crate::subject::patch::apt::{self, bare};

pub(crate) type Names = BTreeSet<String>;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Update {
    /// As apt writes it, which is with its architecture only if that is a foreign one.
    #[serde(rename = "package")]
    pub name: String,
    /// None if it is not installed yet.
    pub before: Option<String>,
    pub after: String,
}

#[derive(Debug, Default)]
pub(crate) struct Pending {
    /// By name.
    pub updates: Vec<Update>,
    pub removed: Names,
}

impl Pending {
    pub fn now() -> Result<Self> {
        Self::simulate(&["dist-upgrade"])
    }

    /// What would be pending after `apt-mark hold`, which is written into a copy of dpkg's database.
    pub fn holding(held: &Names) -> Result<Self> {
        let setting = apt::run("apt-config", &["shell", "FILE", "Dir::State::status/f"], Path::new("/"))?;
        let words = shlex::split(&setting).unwrap_or_default();
        let path = words.first().and_then(|word| word.strip_prefix("FILE=")).context("apt names no status file")?;
        let status = fs::read(path).with_context(|| format!("cannot read {path}"))?;
        let scratch = Scratch::new()?;
        let copy = scratch.path().join("status");
        fs::write(&copy, with_holds(&String::from_utf8_lossy(&status), held))?;
        // For root, apt would otherwise store its cache of that copy.
        let status = format!("Dir::State::status={}", copy.display());
        Self::simulate(&["dist-upgrade", "-o", &status, "-o", "Dir::Cache::pkgcache="])
    }

    /// The updates of these packages, with those that must come along.
    pub fn of(&self, packages: &Names) -> Result<Vec<Update>> {
        let wanted = self.updates.iter().filter(|update| update.before.is_some());
        let wanted = Vec::from_iter(wanted.map(|it| it.name.as_str()).filter(|name| packages.contains(bare(name))));
        if wanted.is_empty() {
            return Ok(Vec::new());
        }
        let needed = Self::simulate(&[&["install", "--only-upgrade", "--"], &wanted[..]].concat())?.names();
        Ok(self.updates.iter().filter(|update| needed.contains(&update.name)).cloned().collect())
    }

    pub fn names(&self) -> Names {
        self.updates.iter().map(|update| update.name.clone()).collect()
    }

    fn simulate(command: &[&str]) -> Result<Self> {
        Ok(Self::parse(&apt::run("apt-get", &[&["--simulate"], command].concat(), Path::new("/"))?))
    }

    fn parse(simulation: &str) -> Self {
        let update = |line: &str| {
            let (name, rest) = line.strip_prefix("Inst ")?.split_once(' ')?;
            let before = rest.strip_prefix('[').and_then(|rest| Some(rest.split_once(']')?.0.to_owned()));
            let after = rest.split_once('(')?.1.split(' ').next()?.to_owned();
            Some((name.to_owned(), Update { name: name.to_owned(), before, after }))
        };
        let removals = simulation.lines().filter_map(|line| line.strip_prefix("Remv ")?.split(' ').next());
        let updates = BTreeMap::from_iter(simulation.lines().filter_map(update));
        // apt may take a package away for a moment, to get round a conflict.
        let removed = removals.filter(|name| !updates.contains_key(*name)).map(str::to_owned).collect();
        Self { updates: updates.into_values().collect(), removed }
    }
}

/// A package that is installed for several architectures has one version in all, so all are held.
fn with_holds(status: &str, held: &Names) -> String {
    let paragraphs = status.split("\n\n").map(|paragraph| {
        let name = paragraph.lines().find_map(|line| line.strip_prefix("Package: "));
        match held.iter().any(|held| Some(bare(held)) == name) {
            true => paragraph.replacen("\nStatus: install ", "\nStatus: hold ", 1),
            false => paragraph.to_owned(),
        }
    });
    Vec::from_iter(paragraphs).join("\n\n")
}

/// Without lists, apt knows of no update.
pub(crate) fn has_lists() -> Result<bool> {
    let lists = apt::run("apt-get", &["indextargets", "--format", "$(FILENAME)"], Path::new("/"))?;
    Ok(!lists.trim().is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIMULATION: &str = "The following packages will be upgraded:\n  libz\nRemv old [1]\nRemv libz:i386 [1:1.0]\n\
        Inst libz:i386 [1:1.0] (1:1.1 Debian:12/stable [i386]) [libz:amd64 ]\nInst new (2 localhost [all])\n\
        Conf new (2 localhost [all])\n";

    #[test]
    fn upgrades_new_packages_and_removals_are_told_apart() {
        let pending = Pending::parse(SIMULATION);
        let updates = pending.updates.iter().map(|it| (it.name.as_str(), it.before.as_deref(), it.after.as_str()));
        assert_eq!(Vec::from_iter(updates), [("libz:i386", Some("1:1.0"), "1:1.1"), ("new", None, "2")]);
        assert_eq!(Vec::from_iter(pending.removed), ["old"]);
    }

    #[test]
    fn damaged_simulation_names_each_package_once() {
        crate::damage::check(SIMULATION, |text| {
            let pending = Pending::parse(text);
            assert!(pending.names().len() == pending.updates.len() && pending.names().is_disjoint(&pending.removed));
        });
    }

    #[test]
    fn damaged_status_changes_only_by_its_holds() {
        let status = "Package: libz\nStatus: install ok installed\n\nPackage: libz-dev\nStatus: install ok installed\n";
        let held = Names::from(["libz:i386".to_owned()]);
        assert_eq!(with_holds(status, &held), status.replacen("install ok", "hold ok", 1));
        crate::damage::check(status, |text| {
            assert_eq!(with_holds(text, &held).replace("Status: hold ", "Status: install "), text);
        });
    }
}
