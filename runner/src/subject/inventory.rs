//! The files in which two subjects may differ, named so that each finds its counterpart.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use patchwalk_changes::File;
use patchwalk_core::state::{Pair, Side};

use super::patch::in_layers;
use super::progress::Task;
use super::{Form, Subject, command_line, file_name, folders};
use crate::sandbox::Program;
use crate::site::{Folder, Site, Source};

/// They are made from the other files, or are not the application's.
const IGNORED_NAMES: [&str; 5] = ["__pycache__", ".git", ".hg", ".svn", "gschemas.compiled"];

/// Nothing if one side's files are not at hand, or if one has pages and the other a program.
pub(super) fn list(subjects: Pair<&Subject>) -> Result<Option<Pair<Vec<File>>>> {
    let mut task = Task::begin("listing the two versions' files");
    let pages = subjects.as_ref().map(|subject| match &subject.form {
        Form::Site(Site { source: Source::Files(folder), .. }) => Some(folder),
        _ => None,
    });
    let programs = subjects.as_ref().map(|subject| super::identity::program(subject));
    let mut files = match (pages, programs) {
        (Pair { before: Some(before), after: Some(after) }, _) => of_pages(&Pair::new(before, after), &mut task)?,
        (_, Pair { before: Some(before), after: Some(after) }) => of_programs(&Pair::new(before, after), &mut task)?,
        _ => return Ok(None),
    };
    for side in [Side::Before, Side::After] {
        for file in files[side].values_mut() {
            file.package = subjects[side].release.owner_of(&file.seen_at);
        }
    }
    Ok(Some(files.map(|files| files.into_values().collect())))
}

type Files = BTreeMap<String, File>;

/// A file, or a folder with all that is in it.
#[derive(Clone, PartialEq)]
struct Root {
    source: PathBuf,
    seen_at: PathBuf,
}

impl Root {
    fn list(&self, name: &Path, files: &mut Files, task: &mut Task) -> Result<()> {
        if self.source.is_file() {
            add(files, name, self.source.clone(), self.seen_at.clone());
        }
        for entry in folders::files_in(&self.source, task)?.into_iter().filter(|entry| entry.file_type().is_file()) {
            let inside = entry.path().strip_prefix(&self.source)?;
            add(files, &name.join(inside), entry.path().to_owned(), self.seen_at.join(inside));
        }
        Ok(())
    }
}

fn add(files: &mut Files, path: &Path, stored_at: PathBuf, seen_at: PathBuf) {
    if !path.iter().any(|part| IGNORED_NAMES.iter().any(|name| part == *name)) {
        let path = path.to_string_lossy().into_owned();
        files.insert(path.clone(), File { path, package: None, stored_at, seen_at });
    }
}

fn of_pages(folders: &Pair<&Folder>, task: &mut Task) -> Result<Pair<Files>> {
    let mut files = Pair::<Files>::default();
    let page_name = file_name(folders.after.root_page());
    for side in [Side::Before, Side::After] {
        let (folder, files) = (folders[side], &mut files[side]);
        if let Some(root) = folder.root() {
            Root { source: root.to_owned(), seen_at: folder.base().into() }.list(Path::new(""), files, task)?;
        }
        // Hidden files are not served.
        files.retain(|path, _| !path.split('/').any(|part| part.starts_with('.')));
        // The start pages are counterparts, though they be `old.html` and `new.html` in one folder.
        files.remove(&file_name(folders.before.root_page()));
        add(files, Path::new(&page_name), folder.root_page().to_owned(), Path::new(folder.base()).join(&page_name));
    }
    Ok(files)
}

fn of_programs(programs: &Pair<&Program>, task: &mut Task) -> Result<Pair<Files>> {
    let mut files = Pair::<Files>::default();
    let roots = unshared(programs.as_ref().map(|program| shown(program)));
    let names = names_of(&roots);
    for side in [Side::Before, Side::After] {
        for (root, name) in roots[side].iter().zip(&names[side]) {
            root.list(name, &mut files[side], task)?;
        }
    }
    add_named(programs, &mut files);
    for (path, sources) in in_layers(&programs.before.view.layers, &programs.after.view.layers)? {
        for (side, source) in [Side::Before, Side::After].into_iter().zip(sources) {
            if let Some(source) = source.filter(|source| source.symlink_metadata().is_ok_and(|it| it.is_file())) {
                let place = Path::new("/").join(&path);
                add(&mut files[side], &place, source, place.clone());
            }
        }
    }
    Ok(files)
}

/// What a sandbox shows besides the system. What it shows twice counts where the application starts.
fn shown(program: &Program) -> Vec<Root> {
    let mut mounts = Vec::from_iter(program.view.shown());
    mounts.sort_by_key(|(_, target)| program.view.working_folder.as_ref().is_none_or(|it| !it.starts_with(target)));
    let mut seen = BTreeSet::new();
    mounts.retain(|(source, _)| seen.insert(*source));
    let seen_at = |target: &Path| program.view.root.as_ref().and_then(|root| root.place_of(target));
    let root = |(source, target): (&Path, &Path)| Root {
        source: source.to_owned(),
        seen_at: seen_at(target).unwrap_or_else(|| target.to_owned()),
    };
    mounts.into_iter().map(root).collect()
}

fn unshared<T: Clone + PartialEq>(sides: Pair<Vec<T>>) -> Pair<Vec<T>> {
    let own = |own: &[T], other: &[T]| own.iter().filter(|it| !other.contains(it)).cloned().collect();
    Pair::new(own(&sides.before, &sides.after), own(&sides.after, &sides.before))
}

/// Each root's path within the folder that holds all of that side's. BEFORE's take the names of their counterparts.
fn names_of(roots: &Pair<Vec<Root>>) -> Pair<Vec<PathBuf>> {
    let mut names = roots.as_ref().map(|roots| {
        let holds_all = |folder: &&Path| folder.is_dir() && roots.iter().all(|root| root.source.starts_with(folder));
        let top = roots.first().and_then(|root| root.source.ancestors().find(holds_all)).unwrap_or(Path::new(""));
        Vec::from_iter(roots.iter().map(|root| root.source.strip_prefix(top).unwrap_or(&root.source).to_owned()))
    });
    let is_alike = |(old, new): (&Root, &Root)| old.source.is_dir() == new.source.is_dir();
    let are_alike = roots.before.len() == roots.after.len() && roots.before.iter().zip(&roots.after).all(is_alike);
    for (index, old) in roots.before.iter().enumerate() {
        let at_its_place = roots.after.iter().position(|new| new.seen_at == old.seen_at);
        let in_its_turn = are_alike && (old.source.is_dir() || roots.before.len() == 1);
        if let Some(counterpart) = at_its_place.or(in_its_turn.then_some(index)) {
            names.before[index] = names.after[counterpart].clone();
        }
    }
    names
}

/// Two command lines may name two files that both sandboxes show, as `./notes-1` and `./notes-2` are.
fn add_named(programs: &Pair<&Program>, files: &mut Pair<Files>) {
    if programs.before.command == programs.after.command {
        return;
    }
    let named = unshared(programs.as_ref().map(|program| {
        let started = command_line::programs(&program.command).into_iter().flat_map(|path| path.canonicalize());
        let named = command_line::shown_to(&program.command, Some(Path::new(".")));
        Vec::from_iter(started.chain(named).filter(|path| path.is_file()))
    }));
    for (old, new) in named.before.into_iter().zip(named.after) {
        let listed = files.after.values().find(|file| file.stored_at == new).map(|file| file.path.clone());
        let name = PathBuf::from(listed.unwrap_or_else(|| file_name(&new)));
        files.before.retain(|_, file| file.stored_at != old);
        add(&mut files.before, &name, old.clone(), old);
        files.after.entry(name.to_string_lossy().into_owned()).or_insert_with_key(|path| File {
            path: path.clone(),
            package: None,
            stored_at: new.clone(),
            seen_at: new,
        });
    }
}
