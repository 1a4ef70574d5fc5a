//! A folder with the packages of some updates. What it has already is not fetched again.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use patchwalk_core::state::words::list;

use super::Update;
use crate::cancel::unless_cancelled;
use crate::subject::patch::apt::{self, bare};
use crate::subject::{self, checksum, file_name};

#[derive(Default)]
pub(crate) struct Downloads {
    /// The files of each package, for all architectures. One that could not be fetched has no entry.
    files: BTreeMap<String, Vec<PathBuf>>,
    failure: Option<String>,
}

impl Downloads {
    pub fn files_of(&self, updates: &[Update]) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for update in updates {
            let Some(own) = self.files.get(bare(&update.name)) else {
                let failure = self.failure.as_deref().unwrap_or("apt has no file for it");
                bail!("{} could not be downloaded: {failure}", update.name);
            };
            files.extend(own.iter().cloned());
        }
        files.sort();
        files.dedup();
        Ok(files)
    }
}

/// Deletes the files that belong to none of these updates.
pub(crate) fn discard_all_but(updates: &[Update], folder: &Path) -> Result<()> {
    let starts =
        Vec::from_iter(updates.iter().map(|it| format!("{}_{}_", bare(&it.name), it.after.replace(':', "%3a"))));
    let is_stale = |file: &&PathBuf| !starts.iter().any(|start| file_name(file).starts_with(start));
    Ok(subject::list(folder)?.iter().filter(is_stale).try_for_each(fs::remove_file)?)
}

/// A line of `apt-get download --print-uris`.
#[derive(Debug, PartialEq)]
struct Offer<'a> {
    file: &'a str,
    size: u64,
    sha256: Option<&'a str>,
}

impl<'a> Offer<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let mut words = line.strip_prefix('\'')?.rsplit_once("' ")?.1.split(' ');
        let file = words.next().filter(|file| file.contains('_') && !file.contains('/'))?;
        let size = words.next()?.parse().ok()?;
        Some(Self { file, size, sha256: words.next().and_then(|hash| hash.strip_prefix("SHA256:")) })
    }

    fn package(&self) -> &'a str {
        self.file.split('_').next().unwrap_or_default()
    }

    fn is_in(&self, folder: &Path) -> Result<bool> {
        let path = folder.join(self.file);
        let has_its_size = path.metadata().is_ok_and(|facts| facts.len() == self.size);
        Ok(has_its_size && (self.sha256.is_none() || checksum(&path)?.as_deref() == self.sha256))
    }
}

/// A package that cannot be fetched does not keep the others from it.
pub(crate) fn download_all(updates: &[Update], folder: &Path) -> Result<Downloads> {
    if updates.is_empty() {
        return Ok(Downloads::default());
    }
    let versions = |updates: &mut dyn Iterator<Item = &Update>| {
        Vec::from_iter(updates.map(|update| format!("{}={}", update.name, update.after)))
    };
    let download = |options: &[&str], versions: &[String], folder: &Path| {
        let versions = Vec::from_iter(versions.iter().map(String::as_str));
        apt::run("apt-get", &[&["download"], options, &["--"], &versions].concat(), folder)
    };
    let options = ["--print-uris", "-o", "Acquire::ForceHash=SHA256"];
    let listing = download(&options, &versions(&mut updates.iter()), Path::new("/"))?;
    let offers = Vec::from_iter(listing.lines().filter_map(Offer::parse));

    let (missing, mut downloads) = (lacking(&offers, folder)?, Downloads::default());
    if !missing.is_empty() {
        // apt would take any file of the right size for a whole one.
        missing.iter().for_each(|offer| drop(fs::remove_file(folder.join(offer.file))));
        let is_missing = |update: &&Update| missing.iter().any(|offer| offer.package() == bare(&update.name));
        let versions = versions(&mut updates.iter().filter(is_missing));
        eprintln!("Downloading {}", list(&versions));
        downloads.failure = download(&[], &versions, folder).err().map(|error| format!("{error:#}"));
        unless_cancelled()?;
    }
    let missing = lacking(&offers, folder)?;
    for offer in offers.iter().filter(|offer| !missing.iter().any(|other| other.package() == offer.package())) {
        downloads.files.entry(offer.package().to_owned()).or_default().push(folder.join(offer.file));
    }
    Ok(downloads)
}

fn lacking<'a>(offers: &'a [Offer<'a>], folder: &Path) -> Result<Vec<&'a Offer<'a>>> {
    offers.iter().filter_map(|offer| offer.is_in(folder).map(|is_in| (!is_in).then_some(offer)).transpose()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_still_pending_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let files =
            ["libz_1%3a1.1_amd64.deb", "libz_1%3a1.1_i386.deb", "libz_1%3a1.10_amd64.deb", "old_1%3a1.1_all.deb"];
        files.iter().for_each(|name| fs::write(folder.path().join(name), "").unwrap());
        discard_all_but(&[Update { name: "libz".into(), before: None, after: "1:1.1".into() }], folder.path()).unwrap();
        assert_eq!(files.map(|name| folder.path().join(name).exists()), [true, true, false, false]);
    }

    #[test]
    fn damaged_offer_stays_in_the_folder() {
        let line = "'file:/my%20mirror/z.deb' libz_1%3a1.1_amd64.deb 86880 SHA256:ad9f";
        let offer = Offer { file: "libz_1%3a1.1_amd64.deb", size: 86880, sha256: Some("ad9f") };
        assert_eq!(Offer::parse(line), Some(offer));
        crate::damage::check(line, |text| {
            let place = Offer::parse(text).map(|offer| Path::new("/folder").join(offer.file));
            assert!(place.is_none_or(|place| place.parent() == Some(Path::new("/folder"))));
        });
    }
}
