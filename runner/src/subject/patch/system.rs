//! Patches an application that is part of the system. Its clone is an overlay, and the patch becomes a layer of that.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use patchwalk_core::state::words::count;

use super::changes::{self, find};
use super::form::{Form, workshop};
use super::{diff, needs};
use crate::failure::Failure;
use crate::sandbox::{OVERLAID, Scratch};
use crate::subject::kind::{Kind, Packaging};
use crate::subject::layer::Layer;
use crate::subject::open_system::{OpenSystem, copy};
use crate::subject::packages::{self, Unpacked, dpkg_query, lay_over};
use crate::subject::{Release, Subject, command_line, file_name, list};

pub(super) fn patch(kind: &Kind, form: &Form, subjects: &mut [Subject]) -> Result<()> {
    let [before, after] = subjects else { bail!("a patch makes two sides") };
    let no_system =
        || Failure::new("a folder of pages does not use the system's packages", "give a patch for its files");
    let mut view = after.program().ok_or_else(no_system)?.view.clone();
    let old_layers = view.layers.clone();
    let mut versions = Vec::new();
    let scratch = if let Form::Packages(files) = form {
        let mut files = files.clone();
        if let Kind::Program(Packaging::Packages(own)) = kind {
            // A new version takes the place of the old, with the files that it has dropped.
            let names = files.iter().map(|file| packages::name_of(file)).collect::<Result<BTreeSet<_>>>()?;
            files.extend(
                own.iter().filter(|file| packages::name_of(file).is_ok_and(|name| !names.contains(&name))).cloned(),
            );
            view.layers.clear();
        }
        let unpacked = Unpacked::new(&files, old_layers.is_empty())?;
        let full_versions = full_versions(kind, before, &unpacked, form.files().len())?;
        (after.release, after.remark) = (unpacked.release(), unpacked.install(&mut view)?);
        if let Some(main) = unpacked.main().filter(|_| old_layers.is_empty()) {
            before.release = installed_release(&main.name, &unpacked)?;
        }
        (before.release.full_version, after.release.full_version) = full_versions;
        let upgraded = unpacked.packages.iter().filter(|it| it.replaces.as_ref().is_some_and(|old| *old != it.version));
        versions.extend(upgraded.map(|package| format!("changed only the version of {}", package.name)));
        unpacked.scratch
    } else {
        let scratch = Scratch::new()?;
        let (layer, staging) = (Layer { root: scratch.path().join("layer") }, scratch.path().join("files"));
        [&layer.root, &staging].into_iter().try_for_each(fs::create_dir)?;
        let removed = stage(form, &old_layers, &staging)?;
        if let Some(stray) =
            list(&staging)?.into_iter().find(|top| !top.is_dir() || !OVERLAID.iter().any(|name| top.ends_with(name)))
        {
            bail!(Failure::new(
                format!(
                    "the application is taken for a part of the system, and {} is not under usr/, etc/ or opt/",
                    file_name(&stray)
                ),
                "if it has a folder of its own, give that folder with --run",
            ));
        }
        layer.absorb(&staging)?;
        removed.iter().try_for_each(|path| layer.remove(path))?;
        lay_over(&mut view, &layer.root)?;
        scratch
    };
    after.patched = changes::between_systems(&old_layers, &view.layers)?;
    // apt would still install them, so they are a patch, though all their files are the same.
    if after.patched.is_empty() {
        after.patched = versions;
    }
    after.program().ok_or_else(no_system)?.view = view;
    after.keep(scratch);
    Ok(())
}

/// Those of the application's own package, which need not be among the `updates`.
fn full_versions(kind: &Kind, before: &Subject, unpacked: &Unpacked, updates: usize) -> Result<(String, String)> {
    let own = match kind {
        Kind::Program(Packaging::Packages(files)) => files.iter().map(|file| packages::name_of(file)).collect(),
        Kind::Program(Packaging::CommandLine(line)) => {
            needs::owners(&command_line::programs(line).last().iter().map(|it| it.display().to_string()).collect())
        }
        _ => Ok(BTreeSet::new()),
    }?;
    let stated = [&before.release.full_version, &before.release.version].into_iter().find(|it| !it.is_empty());
    let old = match (stated, own.first()) {
        (Some(version), _) => version.clone(),
        (None, Some(name)) => format!("{name} {}", installed_version(name)?),
        (None, None) => before.label.clone(),
    };
    let main = unpacked.packages.iter().filter(|it| own.contains(&it.name)).min_by_key(|it| it.starters.rank());
    let new = match main.filter(|main| old.rsplit(' ').next() != Some(&main.version)) {
        Some(main) if updates == 1 => main.version.clone(),
        Some(main) => format!("{} with {}", main.version, count(updates - 1, "other update")),
        None => format!("the same with {}", count(updates, "updated package")),
    };
    Ok((old, new))
}

fn installed_version(package: &str) -> Result<String> {
    dpkg_query(&["--show", "--showformat=${Version}"], &[package])
}

fn installed_release(main: &str, unpacked: &Unpacked) -> Result<Release> {
    let mut release = Release::of_packages(Path::new("/"), main, &installed_version(main)?);
    for other in unpacked.packages.iter().filter(|package| package.name != main) {
        release.documents.extend(Release::of_packages(Path::new("/"), &other.name, "").documents);
    }
    Ok(release)
}

/// Puts the files that the patch writes into `staging`, and gives those that it removes.
fn stage(form: &Form, layers: &[PathBuf], staging: &Path) -> Result<Vec<PathBuf>> {
    match form {
        Form::Diff(file) => {
            let diff = diff::fit(file, |path| find(path, layers).is_some())?;
            for (path, source) in diff.paths.iter().filter_map(|path| Some((path, find(path, layers)?))) {
                copy(&source, &staging.join(path))?;
            }
            form.run_in(workshop(staging), diff.strip)?;
            diff.require_applied(staging)?;
            let is_removed =
                |path: &PathBuf| find(path, layers).is_some() && staging.join(path).symlink_metadata().is_err();
            Ok(diff.paths.into_iter().filter(is_removed).collect())
        }
        Form::Script(_) | Form::Command(_) => OpenSystem::new()?.harvest(layers, staging, |view| form.run_in(view, 0)),
        Form::Packages(_) | Form::Files(_) => form.unpack(staging, true).map(|()| Vec::new()),
    }
}
