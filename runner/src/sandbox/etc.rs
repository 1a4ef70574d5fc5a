//! No overlay can be made of a folder with a mount in it, and every container has `/etc/hosts` mounted.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::Path;
use std::sync::{LazyLock, OnceLock};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::{Scratch, host};

const ETC: &str = "/etc";

pub(super) fn has_mounts() -> bool {
    static HAS_MOUNTS: LazyLock<bool> = LazyLock::new(|| {
        let mounts = fs::read("/proc/self/mountinfo").unwrap_or_default();
        let is_inside = |line: &str| line.split(' ').nth(4).is_some_and(|place| place.starts_with("/etc/"));
        String::from_utf8_lossy(&mounts).lines().any(is_inside)
    });
    *HAS_MOUNTS
}

/// `/etc` itself, or else a copy of it.
pub(super) fn for_an_overlay() -> Result<&'static Path> {
    static COPY: OnceLock<Scratch> = OnceLock::new();
    if !has_mounts() {
        return Ok(Path::new(ETC));
    }
    if let Some(copy) = COPY.get() {
        return Ok(copy.path());
    }
    let copy = Scratch::new()?;
    copy_into(copy.path()).context("cannot copy /etc")?;
    Ok(COPY.get_or_init(|| copy).path())
}

/// A secret leaves only an empty place, for the sandbox to cover.
fn copy_into(copy: &Path) -> Result<()> {
    let mut walk = WalkDir::new(ETC).min_depth(1).into_iter();
    while let Some(entry) = walk.next() {
        let Ok(entry) = entry else { continue };
        let (place, kind) = (copy.join(entry.path().strip_prefix(ETC)?), entry.file_type());
        let is_secret = host::is_hidden(entry.path());
        if kind.is_dir() {
            fs::create_dir(place)?;
            if is_secret {
                walk.skip_current_dir();
            }
        } else if kind.is_symlink() {
            symlink(fs::read_link(entry.path())?, place)?;
        } else if kind.is_file() && !is_secret {
            fs::copy(entry.path(), place)?;
        } else {
            File::create(place)?;
        }
    }
    Ok(())
}
