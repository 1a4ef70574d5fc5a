//! Downloads what apt would upgrade for an application. It installs nothing, and needs no root.

mod applications;
mod downloads;
mod pending;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

pub(crate) use self::applications::{Application, applications};
pub(crate) use self::downloads::{Downloads, discard_all_but, download_all};
pub(crate) use self::pending::{Names, Pending, Update, has_lists};
use super::apt::bare;
use super::needs;
use crate::failure::Failure;
use crate::subject::Subject;
use crate::subject::packages::dpkg_query;
pub(crate) use crate::subject::packages::installed_versions;

/// `named` takes the place of the packages that the application needs.
pub(super) fn download(subject: &mut Subject, named: &[String], folder: &Path) -> Result<Vec<PathBuf>> {
    let (label, help) = (subject.label.clone(), "name them: --upgrade PACKAGE...");
    let wanted = match subject.program() {
        _ if !named.is_empty() => installed(named)?,
        Some(program) => needs::packages(program, None)?,
        None => BTreeSet::new(),
    };
    ensure!(
        !wanted.is_empty(),
        Failure::new(format!("{label} uses no installed package that Patchwalk can tell"), help)
    );
    let updates = Pending::now()?.of(&wanted)?;
    let subject = if named.is_empty() { format!("{label} and its libraries") } else { named.join(", ") };
    ensure!(
        !updates.is_empty(),
        Failure::new(format!("apt has no upgrade for {subject}"), "if its lists are old, run: sudo apt update")
    );
    download_all(&updates, folder)?.files_of(&updates)
}

/// The names as the user typed them, without architectures.
pub(crate) fn installed(named: &[String]) -> Result<BTreeSet<String>> {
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
