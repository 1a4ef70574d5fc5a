//! One application and a patch. Each side gets a clone, and only the second clone is patched.

mod apt;
mod changes;
mod diff;
mod folder;
mod form;
mod needs;
mod system;
pub(crate) mod upgrade;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

pub(super) use self::changes::in_layers;
use self::form::Form;
use super::kind::{self, Kind, Packaging};
use super::progress::Task;
use super::web::Web;
use super::{APP, Subject, checksums, command_line, copy_into, file_name, jar, prepare_all, tree};
use crate::cli::Launch;
use crate::failure::Failure;
use crate::sandbox::{self, Scratch, View};

const ONLY_ADDS: &str = "the patch only adds files, so check in the report that they are where they belong";

#[derive(Clone)]
pub(crate) enum Patch {
    /// As the user typed it.
    Given(String),
    /// What apt would upgrade, of these packages or else of all that the application needs.
    Upgrade(Vec<String>),
}

pub(crate) fn prepare(app: &str, patch: &Patch, launch: &Launch) -> Result<Vec<Subject>> {
    let kind = kind::recognise(app, launch.run.is_some())?;
    if matches!(kind, Kind::Live(_)) {
        bail!(Failure::new("a live site cannot be cloned and patched", "give the addresses of both versions"));
    }
    if matches!(&kind, Kind::Program(Packaging::Packed(packed)) if packed.has_a_root()) {
        bail!(Failure::new("an image or a Flatpak takes no patch, and nothing of this system's", "give both versions"));
    }
    let web = Web::prepare(launch)?;
    let mut subjects = prepare_all(&[app, app], launch, &web)?;
    let downloads = Scratch::new()?;
    let (form, name) = match patch {
        Patch::Given(given) => (
            Form::recognise(given)?,
            if Path::new(given).exists() { file_name(&Path::new(given).canonicalize()?) } else { given.clone() },
        ),
        Patch::Upgrade(named) => {
            (Form::Packages(upgrade::download(&mut subjects[0], named, downloads.path())?), "the upgrade".to_owned())
        }
    };
    let label = subjects[0].label.clone();
    let own_folder = own_folder(&kind, &mut subjects[0])?;
    let is_for_the_folder = |folder: &&PathBuf| {
        matches!(patch, Patch::Given(_))
            && form.is_for(folder, matches!(kind, Kind::Program(Packaging::Tree(_)) | Kind::Pages(_)))
    };
    match own_folder.as_ref().filter(is_for_the_folder) {
        Some(folder) => subjects = patch_a_clone(&kind, folder, &form, subjects, launch, &web)?,
        None => system::patch(&kind, &form, &mut subjects)?,
    }
    ensure!(
        !subjects[1].patched.is_empty(),
        Failure::new(
            format!("{name} changes nothing in {label}"),
            "check that it is for this application, and has not been applied already"
        )
    );
    if matches!(patch, Patch::Given(_)) && subjects[1].patched.iter().all(|change| change.starts_with("added ")) {
        let remarks = subjects[1].remark.take().into_iter().chain([ONLY_ADDS.to_owned()]);
        subjects[1].remark = Some(Vec::from_iter(remarks).join("; "));
    }
    subjects[0].checksums = checksums::of(&kind)?;
    subjects[1].checksums = [subjects[0].checksums.clone(), checksums::of_paths(form.files())?].concat();
    (subjects[1].label, subjects[0].label) = (format!("{label} with {name}"), label);
    Ok(subjects)
}

/// The folder that holds the application, unless that is the system.
fn own_folder(kind: &Kind, subject: &mut Subject) -> Result<Option<PathBuf>> {
    Ok(match kind {
        Kind::Pages(path) | Kind::Program(Packaging::Jar(path)) if path.is_file() => {
            path.canonicalize()?.parent().map(Path::to_owned)
        }
        Kind::Pages(folder) | Kind::Program(Packaging::Tree(folder)) => Some(folder.canonicalize()?),
        Kind::Program(Packaging::CommandLine(line)) => {
            let (here, view) = (std::env::current_dir()?, &subject.program().context("it is a program")?.view);
            let programs = command_line::programs(line).into_iter().flat_map(|program| program.canonicalize());
            let lone = programs.filter(|program| !sandbox::is_system(program)).find_map(|it| Some(it.parent()?.into()));
            view.copies().min_by_key(|folder| !folder.starts_with(&here)).map(Path::to_owned).or(lone)
        }
        _ => None,
    })
}

fn patch_a_clone(
    kind: &Kind,
    folder: &Path,
    form: &Form,
    mut subjects: Vec<Subject>,
    launch: &Launch,
    web: &Web,
) -> Result<Vec<Subject>> {
    let scratch = Scratch::new()?;
    let clones = ["before", "after"].map(|side| scratch.path().join(side).join(file_name(folder)));
    let mut start = PathBuf::new();
    for clone in &clones {
        fs::create_dir_all(clone)?;
        match kind {
            Kind::Program(Packaging::Jar(jar)) => start = clone_jar(jar, clone)?,
            Kind::Program(Packaging::CommandLine(_)) => {
                let view = &subjects[0].program().context("it is a program")?.view;
                clone_parts(view.shown().map(|(source, _)| (source, source)), folder, clone)?;
            }
            Kind::Pages(page) if page.is_file() && !sandbox::belongs_to(folder, page) => {
                let page = page.canonicalize()?;
                clone_parts([(page.as_path(), page.as_path())], folder, clone)?;
            }
            _ => copy_into(&tree::resolve(folder)?, clone)?,
        }
    }
    if let Kind::Pages(page) = kind {
        start = page.canonicalize()?.strip_prefix(folder)?.to_owned();
    }
    let is_jar = matches!(kind, Kind::Program(Packaging::Jar(_)));
    let jar = Some(clones[1].join(&start)).filter(|_| is_jar);
    let remark =
        folder::patch(jar.as_deref().and_then(Path::parent).unwrap_or(&clones[1]), folder, jar.as_deref(), form)?;
    let patched = changes::between_folders(&clones[0], &clones[1])?;

    if !matches!(kind, Kind::Program(Packaging::CommandLine(_))) {
        let names = clones.each_ref().map(|clone| clone.join(&start).to_string_lossy().into_owned());
        subjects = prepare_all(&[&names[0], &names[1]], launch, web)?;
    }
    // A launcher or a link may name the place where the application is installed.
    for (subject, clone) in subjects.iter_mut().zip(&clones).filter(|_| !is_jar) {
        subject.program().into_iter().for_each(|program| program.view.substitute(folder, clone));
    }
    (subjects[1].patched, subjects[1].remark) = (patched, remark);
    subjects[0].keep(scratch);
    Ok(subjects)
}

/// A jar may lie among the user's downloads, so only its class path comes along. Gives its place in the clone.
fn clone_jar(jar: &Path, clone: &Path) -> Result<PathBuf> {
    let (mut view, place) = (View::default(), jar::common_place(&[jar]));
    jar::show_with_class_path(&jar.canonicalize()?, &place, &mut view);
    clone_parts(view.shown(), Path::new(APP), clone)?;
    Ok(place.strip_prefix(APP)?.to_owned())
}

/// Copies those files and folders whose places lie under `top`.
fn clone_parts<'a>(parts: impl IntoIterator<Item = (&'a Path, &'a Path)>, top: &Path, clone: &Path) -> Result<()> {
    for (source, place) in BTreeSet::from_iter(parts) {
        let Ok(copy) = place.strip_prefix(top).map(|inside| clone.join(inside)) else { continue };
        if source.is_dir() {
            fs::create_dir_all(&copy)?;
            copy_into(source, &copy)?;
        } else {
            fs::create_dir_all(copy.with_file_name(""))?;
            let mode = source.metadata()?.mode() | 0o600;
            let mut file = File::options().write(true).create(true).truncate(true).mode(mode).open(&copy)?;
            io::copy(&mut Task::begin(format!("copying {}", file_name(source))).watch(File::open(source)?), &mut file)?;
        }
    }
    Ok(())
}

fn leaves_the_clone(path: &Path) -> Failure {
    Failure::new(
        format!("the patch has a path that leaves the application: {}", path.display()),
        "ask its maker for one with paths inside the application",
    )
}
