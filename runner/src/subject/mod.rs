//! Turns what the user gave as BEFORE, AFTER or APP into a program and the files that its sandbox shows, or a site.

mod address;
mod certificates;
mod checksums;
mod command_line;
mod comparison;
mod conffiles;
pub(crate) mod dependencies;
mod desktop_entry;
mod equipment;
mod folders;
mod forms;
mod git;
mod identity;
mod interpreter;
mod inventory;
mod jar;
pub(crate) mod java;
pub(crate) mod key_file;
mod kind;
mod layer;
mod locale;
mod manifest;
mod open_system;
mod own_programs;
mod packages;
mod pages;
mod patch;
mod progress;
mod release;
mod shell;
mod starters;
mod tool;
mod tree;
mod variables;
mod web;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use patchwalk_changes::Target;
use url::Position;

pub(crate) use self::certificates::find_certutil;
pub(crate) use self::checksums::checksum;
pub(crate) use self::command_line::shown_to;
pub(crate) use self::comparison::compare;
pub(crate) use self::equipment::{DOCUMENTS, own_script};
pub(crate) use self::folders::copy_into;
use self::forms::Packed;
pub(crate) use self::forms::{TOOLS as UNPACKERS, Tool};
pub(crate) use self::identity::{fingerprints, require_unchanged};
use self::kind::{Kind, Packaging};
pub(crate) use self::patch::{Patch, prepare as prepare_patched, upgrade};
pub(crate) use self::release::Release;
use self::web::Web;
use crate::cli::{Launch, Revisions};
use crate::failure::Failure;
use crate::files::file_name;
use crate::sandbox::{Program, Scratch};
use crate::site::{Site, Source};

/// Where both sides see an installed tree or a jar.
const APP: &str = "/app";

/// One version of an application, ready to be launched any number of times.
#[derive(Debug)]
pub(crate) struct Subject {
    /// A short name for people.
    pub label: String,
    pub form: Form,
    pub release: Release,
    pub checksums: Vec<String>,
    /// What a patch has done to each file.
    pub patched: Vec<String>,
    /// In AFTER, the files that the patch has changed, and their changed functions.
    pub targets: Vec<Target>,
    /// How it differs from a real installation.
    pub remark: Option<String>,
    /// Holds its files, if they were unpacked or built.
    scratch: Vec<Scratch>,
}

impl Subject {
    /// What is started in a sandbox, be it a desktop application or a server.
    fn program(&mut self) -> Option<&mut Program> {
        match &mut self.form {
            Form::Program(program) => Some(program),
            Form::Site(Site { source: Source::Server(program), .. }) => Some(program),
            Form::Site(_) => None,
        }
    }

    /// Has a folder last as long as the subject does.
    pub fn keep(&mut self, folder: Scratch) {
        self.scratch.push(folder);
    }
}

#[derive(Debug)]
pub(crate) enum Form {
    Program(Program),
    Site(Site),
}

/// The folders of the system, such as `/opt/notes`, that have the programs which it starts and nothing else.
pub(crate) fn installations(program: &Program) -> Vec<PathBuf> {
    let programs = command_line::programs(&program.command).into_iter().flat_map(|program| program.canonicalize());
    let own = |program: PathBuf| {
        let top = ["/opt", "/usr/lib", "/usr/share"].into_iter().find(|top| program.starts_with(top))?;
        Some(Path::new(top).join(program.strip_prefix(top).ok()?.iter().next()?))
    };
    programs.filter_map(own).collect()
}

/// A program, before it is known whether it shows windows or serves pages.
struct Installed {
    label: String,
    program: Program,
    release: Release,
    remark: Option<String>,
    unpacked: Option<Scratch>,
}

/// Whether it is a folder, a jar or a package, any of which `--run` can go with.
pub(crate) fn takes_a_command(given: &str) -> bool {
    matches!(kind::recognise(given, false), Ok(Kind::Program(own)) if !matches!(own, Packaging::CommandLine(_)))
}

/// Whether it is a live site or the name of an image, neither of which a bundle may ask for.
pub(crate) fn is_remote(given: &str) -> bool {
    kind::is_address(given) || Packed::recognise(given).is_ok_and(|packed| packed.is_some_and(|it| it.is_fetched()))
}

/// The files of a package that is named with more than its path, as `oci:notes:v2` is.
pub(crate) fn packed_in(given: &str) -> Vec<PathBuf> {
    Packed::recognise(given).ok().flatten().map(|packed| packed.files().to_vec()).unwrap_or_default()
}

/// Prepares the sides of a run together, so that they can be given the same paths.
pub(crate) fn prepare(given: &[&str], launch: &Launch) -> Result<Vec<Subject>> {
    with_checksums(prepare_all(given, launch, &Web::prepare(launch)?)?, given, launch)
}

fn with_checksums(mut subjects: Vec<Subject>, given: &[&str], launch: &Launch) -> Result<Vec<Subject>> {
    for (subject, given) in subjects.iter_mut().zip(given) {
        subject.checksums = checksums::of(&kind::recognise(given, launch.run.is_some())?)?;
    }
    Ok(subjects)
}

/// Prepares the two revisions of a `--git` range.
pub(crate) fn prepare_revisions(range: &str, building: &Revisions, launch: &Launch) -> Result<Vec<Subject>> {
    // A mistake in the options should not wait for two builds.
    let web = Web::prepare(launch)?;
    let checkouts =
        git::check_out(&std::env::current_dir()?, range, building.build.as_deref(), building.dir.as_deref())?;
    let given =
        checkouts.iter().map(|checkout| checkout.application.to_str().context("a checkout's path is not UTF-8"));
    let given = given.collect::<Result<Vec<_>>>()?;
    let subjects = prepare_all(&given, launch, &web).map_err(|error| git::explain(&error, &checkouts))?;
    let mut subjects = with_checksums(subjects, &given, launch)?;
    for (subject, checkout) in subjects.iter_mut().zip(checkouts) {
        subject.label = checkout.label;
        subject.keep(checkout.scratch);
    }
    Ok(subjects)
}

fn prepare_all(given: &[&str], launch: &Launch, web: &Web) -> Result<Vec<Subject>> {
    let run = launch.run.as_deref();
    if run.is_some_and(|run| run.trim().is_empty()) {
        bail!(Failure::new("--run is empty", "give the command that starts the application"));
    }
    let kinds = given.iter().map(|given| kind::recognise(given, run.is_some())).collect::<Result<Vec<_>>>()?;
    let jars = kinds.iter().filter_map(|kind| match kind {
        Kind::Program(Packaging::Jar(path)) => Some(path.as_path()),
        _ => None,
    });
    let jar_place = jar::common_place(&jars.collect::<Vec<_>>());
    let mut subjects = kinds.iter().map(|kind| prepare_one(kind, &jar_place, run, web)).collect::<Result<Vec<_>>>()?;
    web::require_fit(&kinds, launch)?;
    for program in subjects.iter_mut().filter_map(Subject::program) {
        web.variables.give_to(program)?;
    }
    equipment::equip(&mut subjects, launch)?;
    if let ([before, after], None) = (&mut subjects[..], &launch.migrate) {
        equipment::keep_migrated_data(before, after);
    }
    Ok(subjects)
}

fn prepare_one(kind: &Kind, jar_place: &Path, run: Option<&str>, web: &Web) -> Result<Subject> {
    let mut remark = None;
    let (label, form, release, unpacked) = match kind {
        Kind::Live(url) => {
            (url[..Position::AfterPath].to_owned(), web.site(url, Source::Live)?, Release::default(), None)
        }
        Kind::Pages(path) => {
            let url = pages::start_url(web.url.as_ref())?;
            let site = web.site(&url, Source::Files(pages::open(path, &url)?))?;
            (pages::label(path), site, Release::of_folder(path), None)
        }
        Kind::Program(packaging) => {
            let Installed { label, program, release, remark: own, unpacked } =
                install(packaging, jar_place, run, web.url.is_some())?;
            remark = own;
            let form = match &web.url {
                Some(url) => web.site(url, Source::Server(Box::new(program)))?,
                None => Form::Program(program),
            };
            (label, form, release, unpacked)
        }
    };
    let scratch = Vec::from_iter(unpacked);
    Ok(Subject {
        label,
        form,
        release,
        checksums: Vec::new(),
        patched: Vec::new(),
        targets: Vec::new(),
        remark,
        scratch,
    })
}

fn install(packaging: &Packaging, jar_place: &Path, run: Option<&str>, is_server: bool) -> Result<Installed> {
    let (mut installed, tree) = match packaging {
        Packaging::Jar(path) => (jar::prepare(path, jar_place, run)?, None),
        Packaging::Packages(files) => (packages::prepare(files, run)?, None),
        Packaging::Packed(packed) if packed.has_a_root() => return packed.prepare(run, is_server),
        Packaging::Packed(packed) => (packed.prepare(run, is_server)?, None),
        Packaging::Tree(folder) => (tree::prepare(folder, run)?, Some(folder.canonicalize()?)),
        Packaging::CommandLine(line) => (command_line::prepare(line, is_server)?, None),
    };
    if let Some(run) = run {
        command_line::show_outside_paths(run, tree.as_deref(), is_server, &mut installed.program.view)?;
    }
    show_java(&mut installed.program);
    installed.program.view.own_programs = own_programs::of(&installed.program);
    Ok(installed)
}

/// Wrapper scripts need Java too, but one that lacks it may bring its own.
fn show_java(program: &mut Program) {
    if let Ok(java) = java::find() {
        java.show(&mut program.view);
    }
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
    ["jar", "deb", "rpm", "appimage", "flatpak"].iter().any(|extension| has_extension(path, extension))
}

fn missing_file(name: &str) -> Failure {
    Failure::new(format!("{name} does not exist"), "check the path; a relative one starts at the current folder")
}
