//! Patches an application that is part of the system. Its clone is an overlay, and the patch becomes a layer of that.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, bail};
use rustix::fs::{AtFlags, CWD, StatxFlags, statx};
use walkdir::WalkDir;

use super::changes::{self, find};
use super::diff;
use super::form::{Form, workshop};
use crate::failure::Failure;
use crate::sandbox::{OVERLAID, Scratch, View};
use crate::subject::kind::{Kind, Packaging};
use crate::subject::layer::Layer;
use crate::subject::packages::{self, Unpacked, dpkg_query, lay_over};
use crate::subject::{Release, Subject, file_name, list};

pub(super) fn patch(kind: &Kind, form: &Form, subjects: &mut [Subject]) -> Result<()> {
    let [before, after] = subjects else { bail!("a patch makes two sides") };
    let no_system =
        || Failure::new("a folder of pages does not use the system's packages", "give a patch for its files");
    let mut view = after.program().ok_or_else(no_system)?.view.clone();
    let old_layers = view.layers.clone();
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
        (after.release, after.remark) = (unpacked.release(), unpacked.remark());
        if let Some(main) = unpacked.main().filter(|_| old_layers.is_empty()) {
            before.release = installed_release(&main.name, &unpacked)?;
        }
        lay_over(&mut view, &unpacked.root)?;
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
    after.program().ok_or_else(no_system)?.view = view;
    after.keep(scratch);
    Ok(())
}

fn installed_release(main: &str, unpacked: &Unpacked) -> Result<Release> {
    let mut release =
        Release::of_packages(Path::new("/"), main, &dpkg_query(&["--show", "--showformat=${Version}"], &[main])?);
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
        Form::Script(_) | Form::Command(_) => run_and_harvest(form, layers, staging),
        Form::Packages(_) | Form::Files(_) => form.unpack(staging, true).map(|()| Vec::new()),
    }
}

fn run_and_harvest(form: &Form, layers: &[PathBuf], staging: &Path) -> Result<Vec<PathBuf>> {
    let tops =
        || OVERLAID.iter().filter(|top| Path::new("/").join(top).symlink_metadata().is_ok_and(|top| top.is_dir()));
    let (mut view, folders) = (View::headless(), Scratch::new()?);
    // An overlay's folder belongs to whoever has its top copy, and only that one may write in it.
    if fs::metadata("/usr")?.uid() != rustix::process::getuid().as_raw() {
        let entries = tops().flat_map(|top| WalkDir::new(Path::new("/").join(top)).same_file_system(true)).flatten();
        for folder in entries.filter(|entry| entry.file_type().is_dir()) {
            fs::create_dir_all(folders.path().join(folder.path().strip_prefix("/")?))?;
        }
        view.layers.push(folders.path().to_owned());
    }
    view.layers.extend_from_slice(layers);
    (view.has_open_system, view.working_folder) = (true, Some("/".into()));
    // The kernel dates files by a coarser clock.
    let began = SystemTime::now().duration_since(UNIX_EPOCH)?.as_secs() as i64 - 1;
    let sandbox = form.run_in(view, 0)?;

    let (root, mut removed) = (sandbox.root().context("the sandbox has gone")?, Vec::new());
    let mount = |path: &Path| {
        statx(CWD, path, AtFlags::SYMLINK_NOFOLLOW, StatxFlags::MNT_ID).ok().map(|facts| facts.stx_mnt_id)
    };
    for top in tops().map(|top| root.join(top)) {
        let entries = WalkDir::new(&top).into_iter().flatten();
        let touched = entries.filter(|entry| entry.metadata().is_ok_and(|facts| facts.ctime() >= began));
        // The sandbox has stand-ins of its own mounted there.
        for entry in touched.filter(|entry| mount(entry.path()) == mount(&top)) {
            let path = entry.path().strip_prefix(&root)?;
            if entry.file_type().is_dir() {
                let sources = layers.iter().map(PathBuf::as_path).chain([Path::new("/")]);
                let names = sources.flat_map(|source| list(&source.join(path)).unwrap_or_default());
                let paths = names.filter_map(|name| Some(path.join(name.file_name()?)));
                removed.extend(paths.filter(|path| root.join(path).symlink_metadata().is_err()));
            } else {
                copy(entry.path(), &staging.join(path))?;
            }
        }
    }
    Ok(removed)
}

/// Copies a file, or a link as a link.
fn copy(source: &Path, target: &Path) -> Result<()> {
    fs::create_dir_all(target.with_file_name(""))?;
    match fs::read_link(source) {
        _ if target.symlink_metadata().is_ok() => {}
        Ok(link) => std::os::unix::fs::symlink(link, target)?,
        Err(_) if source.is_file() => {
            fs::copy(source, target).with_context(|| format!("cannot read {}", source.display()))?;
        }
        Err(_) => {}
    }
    Ok(())
}
