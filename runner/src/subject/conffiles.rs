//! The configuration files that dpkg leaves as they are when it upgrades their packages.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use md5::{Digest, Md5};

use super::packages::dpkg_query;

/// Each configuration file of the installed packages, with its hash as the package had it.
pub(super) struct Conffiles(BTreeMap<PathBuf, String>);

impl Conffiles {
    pub fn installed() -> Result<Self> {
        let listing = dpkg_query(&["--show", "--showformat=${Conffiles}\n"], &[])?;
        let entry = |line: &str| {
            let (path, hash) = line.trim().trim_end_matches(" obsolete").rsplit_once(' ')?;
            Some((PathBuf::from(path), hash.to_owned()))
        };
        Ok(Self(listing.lines().filter_map(entry).collect()))
    }

    /// One that a new version has dropped stays on the disk.
    pub fn has(&self, path: &Path) -> bool {
        self.0.contains_key(path)
    }

    /// Whether the administrator has changed, made or deleted what a new version has as a configuration file.
    pub fn is_the_users(&self, path: &Path) -> bool {
        match self.0.get(path) {
            Some(packaged) => !fs::read(path).is_ok_and(|own| format!("{:x}", Md5::digest(own)) == *packaged),
            None => path.exists(),
        }
    }
}
