//! A jar, shown with its class path and nothing else of its folder.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, bail};
use zip::result::ZipError;

use super::manifest::Manifest;
use super::{APP, Installed, Program, Release, file_name, java};
use crate::failure::Failure;
use crate::sandbox::{self, View, normalize};

/// Links can make a class path that leads back to itself under ever longer names.
const LONGEST_CLASS_PATH: usize = 2000;

pub(super) fn prepare(jar: &Path, place: &Path, run: Option<&str>) -> Result<Installed> {
    let name = jar.display();
    let manifest = Manifest::read(jar).map_err(|error| match error {
        ZipError::Io(error) if error.kind() == std::io::ErrorKind::PermissionDenied => {
            Failure::new(format!("cannot read {name}: {error}"), "check its permissions")
        }
        _ => Failure::new(format!("{name} is not a jar: {error}"), "it may be cut short; build or download it again"),
    })?;
    let command = match run {
        Some(run) => run.to_owned(),
        None if manifest.main_class.is_none() => bail!(Failure::new(
            format!("{name} cannot be started: its manifest names no Main-Class"),
            "give the application's main jar, or name the class: --run 'java -cp \"$APP\" com.example.Main'",
        )),
        None => java::find().map(|_| "exec java -jar \"$APP\"".to_owned())?,
    };
    let mut view = View::default();
    show_with_class_path(&jar.canonicalize()?, place, &mut view);
    view.working_folder = place.parent().map(Path::to_owned);
    view.environment.insert("APP", place.into());
    let release = Release::of_jar(jar, manifest.version);
    Ok(Installed { label: file_name(jar), program: Program { command, view }, release, remark: None, unpacked: None })
}

/// One path for every side's jar, deep enough for class paths that climb out of the jar's folder.
pub(super) fn common_place(jars: &[&Path]) -> PathBuf {
    let entries = jars.iter().flat_map(|jar| class_path(jar));
    let climb = entries.map(|entry| entry.components().filter(|part| *part == Component::ParentDir).count()).max();
    let name = match jars {
        [first, rest @ ..] if rest.iter().all(|jar| jar.file_name() == first.file_name()) => file_name(first),
        _ => "application.jar".to_owned(),
    };
    Path::new(&APP.repeat(1 + climb.unwrap_or(0))).join(name)
}

/// Shows a jar at `target`, and around it what its class path names, directly or through other jars.
pub(super) fn show_with_class_path(jar: &Path, target: &Path, view: &mut View) {
    let mut pending = vec![(jar.to_owned(), target.to_owned())];
    let mut seen = BTreeSet::new();
    while let Some((source, target)) = pending.pop() {
        // Many jars name `.`, and are then kept among the downloads.
        if !sandbox::is_common(&source) && seen.len() < LONGEST_CLASS_PATH && seen.insert(target.clone()) {
            view.show_at(&source, &target);
            let beside = |jar: &Path, entry: &Path| normalize(&jar.join("..").join(entry));
            pending.extend(class_path(&source).iter().map(|entry| (beside(&source, entry), beside(&target, entry))));
        }
    }
}

/// As for Java, an entry that is not a readable jar names nothing more.
fn class_path(jar: &Path) -> Vec<PathBuf> {
    if jar.is_file() { Manifest::read(jar).unwrap_or_default().class_path } else { Vec::new() }
}
