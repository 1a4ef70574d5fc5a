//! Tells whether the applications are still those of an earlier run.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use patchwalk_core::bundle::RunInfo;
use regex::bytes::Regex;
use sha2::{Digest, Sha256};
use walkdir::{DirEntry, WalkDir};

use super::progress::Task;
use super::{Form, Program, Subject, checksums, command_line, folders};
use crate::cli::Launch;
use crate::failure::Failure;
use crate::output::is_own_file;
use crate::sandbox;
use crate::site::{Site, Source};

/// These change by themselves, and make no difference to an application with no network.
const VOLATILE: [&str; 6] = ["__pycache__", "resolv.conf", "hosts", "hostname", "adjtime", "mtab"];

/// For each side, a hash of all that it gets besides the system: its files, its documents and its back end.
pub(crate) fn fingerprints(subjects: &[Subject], launch: &Launch) -> Result<Vec<String>> {
    let recording = launch.har.as_deref().map(with_bodies).transpose()?.unwrap_or_default();
    let api = api(launch)?;
    let of_side = |subject: &Subject| {
        let pages = match &subject.form {
            Form::Site(Site { source: Source::Files(folder), .. }) => folder.files(),
            _ => Vec::new(),
        };
        let shown = program(subject).into_iter().chain(&api).flat_map(|program| program.view.own_files());
        let shown = shown.filter(|path| !path.ends_with(super::packages::GENERATED));
        fingerprint(pages.into_iter().chain(shown).chain(recording.iter().map(PathBuf::as_path)))
    };
    subjects.iter().map(of_side).collect()
}

/// Fails if something that no fingerprint covers may have changed since the `earlier` run began.
pub(crate) fn require_unchanged(subjects: &[Subject], launch: &Launch, earlier: &RunInfo, now: &RunInfo) -> Result<()> {
    let refusal = |why: &str| Failure::new(format!("the run cannot be resumed: {why}"), "leave out --resume");
    if earlier.recipe.environment != now.recipe.environment {
        bail!(refusal("it was made on another system, or with another Java or browser"));
    }
    let api = api(launch)?;
    let programs = subjects.iter().filter_map(program).chain(&api);
    let mut places = Vec::from_iter(programs.flat_map(|program| program.view.installations()));
    places.sort();
    places.dedup();
    match changed_since(earlier.began, &places)? {
        Some(file) => bail!(refusal(&format!("{} has changed since it began", file.display()))),
        None => Ok(()),
    }
}

pub(super) fn program(subject: &Subject) -> Option<&Program> {
    match &subject.form {
        Form::Program(program) => Some(program),
        Form::Site(Site { source: Source::Server(program), .. }) => Some(program),
        Form::Site(_) => None,
    }
}

fn api(launch: &Launch) -> Result<Option<Program>> {
    launch.api.as_deref().map(|command| Ok(command_line::prepare(command, true)?.program)).transpose()
}

/// A HAR file, and those beside it in which Playwright keeps its bodies.
fn with_bodies(har: &Path) -> Result<Vec<PathBuf>> {
    let (text, mention) = (std::fs::read(har)?, Regex::new(r#""_file"\s*:\s*("(?:[^"\\]|\\.)*")"#)?);
    let names = mention.captures_iter(&text).filter_map(|found| serde_json::from_slice::<String>(&found[1]).ok());
    let bodies = names.flat_map(|name| har.with_file_name("").join(name).canonicalize()).filter(|body| body.is_file());
    Ok([har.canonicalize()?].into_iter().chain(bodies).collect())
}

/// It does not depend on where the paths lie, since the shards of a run may be on several machines.
fn fingerprint<'a>(paths: impl Iterator<Item = &'a Path>) -> Result<String> {
    let mut sum = Sha256::new();
    for path in paths {
        let mut task = checksums::reading(path);
        let files = match path.is_dir() {
            true => Vec::from_iter(folders::files_in(path, &mut task)?.into_iter().map(DirEntry::into_path)),
            false => vec![path.to_owned()],
        };
        for file in files {
            sum.update(format!("{}\0{}\0", file.strip_prefix(path)?.display(), checksums::essence(&file, &mut task)?));
        }
        sum.update([0]);
    }
    Ok(format!("{:x}", sum.finalize()))
}

/// A system is too large to be hashed at every start, but the kernel dates each change, and nobody can set that date.
fn changed_since(milliseconds: u64, places: &[&Path]) -> Result<Option<PathBuf>> {
    let mut task = Task::begin("looking for changes in the system");
    for place in places {
        let is_shown = |entry: &DirEntry| {
            !VOLATILE.iter().any(|name| entry.file_name() == *name)
                && (entry.depth() == 0 || !sandbox::is_hidden(entry.path()))
        };
        for entry in WalkDir::new(place).follow_root_links(false).into_iter().filter_entry(is_shown).flatten() {
            task.count_file()?;
            let changed = entry.metadata().map_or(0, |facts| facts.ctime() * 1000 + facts.ctime_nsec() / 1_000_000);
            if u64::try_from(changed).is_ok_and(|changed| changed > milliseconds) && !is_routine(&entry) {
                return Ok(Some(entry.into_path()));
            }
        }
    }
    Ok(None)
}

/// A folder's date tells that a file has gone from it, unless it holds something that comes and goes anyway.
fn is_routine(entry: &DirEntry) -> bool {
    let comes_and_goes = |path: &PathBuf| {
        VOLATILE.iter().any(|name| path.ends_with(name)) || sandbox::is_hidden(path) || is_own_file(path)
    };
    match entry.file_type().is_dir() {
        true => super::list(entry.path()).unwrap_or_default().iter().any(comes_and_goes),
        false => is_own_file(entry.path()),
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn every_kind_of_change_gives_another_fingerprint() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name: &str| folder.path().join(name);
        let changes: [&dyn Fn() -> std::io::Result<()>; 6] = [
            &|| fs::write(at("a"), "one"),
            &|| fs::write(at("a"), "three"),
            &|| fs::set_permissions(at("a"), fs::Permissions::from_mode(0o755)),
            &|| fs::rename(at("a"), at("b")),
            &|| symlink("b", at("link")),
            &|| fs::remove_file(at("link")).and_then(|()| symlink("c", at("link"))),
        ];
        let after = |change: &&dyn Fn() -> std::io::Result<()>| {
            change().unwrap();
            fingerprint([folder.path()].into_iter()).unwrap()
        };
        assert_eq!(std::collections::BTreeSet::from_iter(changes.iter().map(after)).len(), changes.len());
    }

    #[test]
    fn installed_file_is_dated_by_its_arrival_and_not_by_what_it_claims() {
        let folder = tempfile::tempdir().unwrap();
        let (file, places) = (folder.path().join("library"), [folder.path()]);
        fs::File::create(&file).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
        let arrival = file.metadata().unwrap().ctime() as u64 * 1000;
        assert_eq!(changed_since(arrival - 1000, &[&file]).unwrap(), Some(file));
        assert_eq!(changed_since(arrival + 1000, &places).unwrap(), None);
    }

    #[test]
    fn recording_includes_the_bodies_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name: &str| folder.path().canonicalize().unwrap().join(name);
        fs::write(at("body.json"), "").unwrap();
        fs::write(at("site.har"), r#"{"content": {"_file" : "body.json"}, "other": {"_file": "absent"}}"#).unwrap();
        assert_eq!(with_bodies(&at("site.har")).unwrap(), [at("site.har"), at("body.json")]);
    }
}
