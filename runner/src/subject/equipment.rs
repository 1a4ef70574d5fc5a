//! What both sides get besides the application: documents, a home, and the user's commands.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use patchwalk_core::state::Key;

use super::{Form, Program, Subject, copy_into, file_name, missing_file, tree};
use crate::cli::Launch;
use crate::failure::Failure;
use crate::sandbox::{HOME, Scratch, View, is_system, normalize};
use crate::site::{self, Site, Source};

/// The variable that tells the agents the documents' names, with a slash between each two.
pub(crate) const DOCUMENTS: &str = "PATCHWALK_DOCUMENTS";
/// A home is in memory, and is copied at every launch.
const LARGEST_HOME: u64 = 256 << 20;

pub(super) fn equip(subjects: &mut [Subject], launch: &Launch) -> Result<()> {
    let Launch { open, home, hook, probe, migrate, .. } = launch;
    let needs_a_home = !open.is_empty() || home.is_some();
    if !needs_a_home && hook.is_empty() && probe.is_empty() && migrate.is_none() {
        return Ok(());
    }
    let seed = needs_a_home.then(|| seed(launch)).transpose()?;
    for subject in subjects.iter_mut() {
        let refusal = |options: &str, use_: &str| {
            Failure::new(format!("{options} for {use_}, and {} is none", subject.label), "leave that out")
        };
        ensure!(
            open.is_empty() || matches!(subject.form, Form::Program(_)),
            refusal("--open is", "desktop applications")
        );
        let of_pages = refusal("--home, --hook, --probe and --migrate are", "desktop applications and servers");
        let Program { command, view } = subject.program().ok_or(of_pages)?;
        let of_an_image = Failure::new("an image has a home of its own", "leave out --home, and use --hook");
        ensure!(home.is_none() || !view.variables.contains_key("HOME"), of_an_image);
        view.home = seed.as_ref().map(|seed| seed.path().to_owned());
        view.hooks = hook.iter().map(|command| runnable(command, view)).collect::<Result<_>>()?;
        view.probes = probe.iter().map(|command| runnable(command, view)).collect::<Result<_>>()?;
        view.migration = migrate.as_ref().map(|command| migration(command, view)).transpose()?;
        let names = Vec::from_iter(open.iter().map(|document| file_name(document)));
        if let Some(first) = names.first() {
            view.environment.insert(DOCUMENTS, names.join("/").into());
            view.environment.insert("DOCUMENT", Path::new(HOME).join(first).into());
            if !["$DOCUMENT", "${DOCUMENT}"].iter().any(|mention| command.contains(mention)) {
                *command = format!("{} \"$DOCUMENT\"", command.trim_end());
            }
        }
    }
    if let ([before, after], Some(_)) = (&mut *subjects, migrate)
        && let (Some(old), Some(new)) = (before.program(), after.program())
    {
        let data = site::share_data(&mut new.view, &old.view)?;
        after.keep(data);
    }
    subjects[0].scratch.extend(seed);
    Ok(())
}

/// With no migration, a server cannot be expected to read an old database if it comes with a newer one. An image is
/// made to: its entry point migrates.
pub(super) fn keep_migrated_data(before: &mut Subject, after: &mut Subject) {
    let (Form::Site(site), Form::Site(Site { source: Source::Server(new), .. })) = (&mut before.form, &after.form)
    else {
        return;
    };
    let (Source::Server(old), None) = (&site.source, &new.view.root) else { return };
    if let Some(database) = site::migrated_database(&new.view, &old.view) {
        site.passes_on_data = false;
        let remark = format!(
            "the new version was not started on the old one's data, since its {} has another schema; see --migrate",
            database.display()
        );
        after.remark = Some(Vec::from_iter(after.remark.take().into_iter().chain([remark])).join("; "));
    }
}

fn seed(launch: &Launch) -> Result<Scratch> {
    let seed = Scratch::new()?;
    let given = launch.home.iter().chain(&launch.open);
    if let Some(missing) = given.clone().find(|path| !path.exists()) {
        bail!(missing_file(&missing.to_string_lossy()));
    }
    let mut size = 0;
    for entry in given.flat_map(walkdir::WalkDir::new).flatten() {
        size += entry.metadata().map_or(0, |facts| facts.len());
        ensure!(size <= LARGEST_HOME, Failure::new("--open and --home give more than 256 MiB", "give smaller samples"));
    }
    if let Some(home) = &launch.home {
        ensure!(
            home.is_dir(),
            Failure::new(format!("--home {} is not a folder", home.display()), "give documents with --open")
        );
        copy_into(&tree::resolve(home)?, seed.path())?;
    }
    for document in &launch.open {
        let copy = seed.path().join(file_name(document));
        ensure!(
            document.is_file(),
            Failure::new(format!("--open {} is not a file", document.display()), "give a folder with --home")
        );
        let mut file = File::create_new(&copy).map_err(|_| {
            Failure::new(format!("the home would have {} twice", file_name(document)), "rename one of them")
        })?;
        std::io::copy(
            &mut File::open(document).with_context(|| format!("cannot read {}", document.display()))?,
            &mut file,
        )?;
        // Applications show a document's date.
        file.set_modified(fs::metadata(document)?.modified()?)?;
    }
    Ok(seed)
}

/// The program of a hook or a probe, if that is a file of the user's.
pub(crate) fn own_script(command: &str) -> Option<String> {
    words_of(command).into_iter().next().filter(|word| {
        Path::new(word).is_file() && !is_system(Path::new(word)) && (word.contains('/') || which::which(word).is_err())
    })
}

fn words_of(command: &str) -> Vec<String> {
    if Path::new(command).is_file() { vec![command.to_owned()] } else { shlex::split(command).unwrap_or_default() }
}

/// The new version's own script comes before one of that name in the user's folder.
fn migration(command: &str, view: &mut View) -> Result<String> {
    let is_shown = |script: String| {
        view.working_folder.as_ref().is_some_and(|folder| !view.sources_of(&normalize(&folder.join(script))).is_empty())
    };
    if own_script(command).is_some_and(is_shown) { Ok(command.to_owned()) } else { runnable(command, view) }
}

/// Shows a command's own script. Its other paths are the sandbox's own, `~` included.
fn runnable(command: &str, view: &mut View) -> Result<String> {
    let Some(script) = own_script(command) else { return Ok(command.to_owned()) };
    let place = Path::new("/commands").join(Key::of(&script).short()).join(file_name(Path::new(&script)));
    view.show_at(Path::new(&script), &place);
    let arguments = match command.trim_start().strip_prefix(script.as_str()) {
        Some(rest) => rest.to_owned(),
        None => format!(" {}", shlex::try_join(words_of(command)[1..].iter().map(String::as_str))?),
    };
    Ok(format!("{}{arguments}", shlex::try_quote(&place.to_string_lossy())?))
}
