//! The files of some packages, arranged to be laid over the system.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use rustix::fs::{CWD, FileType, Mode, mknodat};
use walkdir::WalkDir;

use crate::sandbox::OVERLAID;

pub(super) struct Layer {
    pub root: PathBuf,
}

impl Layer {
    /// Moves one unpacked package in.
    pub fn absorb(&self, unpacked: &Path) -> io::Result<()> {
        for entry in WalkDir::new(unpacked).min_depth(1).sort_by_file_name() {
            let entry = entry?;
            let packaged = entry.path().strip_prefix(unpacked).map_err(io::Error::other)?;
            let Some(place) = self.make_way(packaged)? else { continue };
            let present = place.symlink_metadata().ok();
            if entry.file_type().is_dir() {
                // Files cannot be moved out of a read-only folder.
                rustix::fs::chmod(entry.path(), Mode::RWXU)?;
                if present.is_none() {
                    fs::create_dir(place)?;
                }
            } else if entry.depth() > 1 && present.is_none_or(|present| present.is_symlink()) {
                // With merged /usr a file and its compatibility link have one place, and the file must win.
                fs::rename(entry.path(), place)?;
            }
        }
        Ok(())
    }

    /// Hides a file of the system, unless the layer has its own.
    pub fn hide(&self, installed: &Path) -> io::Result<()> {
        let Ok(relative) = installed.strip_prefix("/") else { return Ok(()) };
        // Folders, and links to them such as /lib, are shared with other packages.
        if installed.is_dir() || installed.symlink_metadata().is_err() {
            return Ok(());
        }
        self.remove(relative)
    }

    /// Hides whatever lies under the layer at a path, unless the layer has its own.
    pub fn remove(&self, relative: &Path) -> io::Result<()> {
        if let Some(place) = self.make_way(relative)?.filter(|place| place.symlink_metadata().is_err()) {
            // An overlay takes the device 0:0 for a removed file, and anyone may make one.
            mknodat(CWD, &place, FileType::CharacterDevice, Mode::empty(), 0)?;
        }
        Ok(())
    }

    /// Makes the folders above a packaged path and gives its place, if it has one that no link leads out of.
    fn make_way(&self, packaged: &Path) -> io::Result<Option<PathBuf>> {
        let Some(top) = OVERLAID.iter().find(|top| packaged.starts_with(top)) else { return Ok(None) };
        let is_merged = Path::new("/").join(top).canonicalize().is_ok_and(|real| real == Path::new("/usr").join(top));
        let relative = if is_merged { Path::new("usr").join(packaged) } else { packaged.to_owned() };
        let mut folder = self.root.clone();
        for part in relative.parent().into_iter().flatten() {
            folder.push(part);
            match folder.symlink_metadata() {
                Ok(present) if present.is_dir() => {}
                Ok(_) => return Ok(None),
                Err(_) => fs::create_dir(&folder)?,
            }
        }
        Ok(Some(self.root.join(relative)))
    }
}

/// Takes a file out of an unpacked package, unless a link leads to it from elsewhere.
pub(super) fn leave_out(unpacked: &Path, installed: &Path) -> io::Result<()> {
    let file = unpacked.canonicalize()?.join(installed.strip_prefix("/").unwrap_or(installed));
    let is_inside = file.parent().is_some_and(|folder| folder.canonicalize().is_ok_and(|real| real == folder));
    if is_inside && file.is_file() { fs::remove_file(file) } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn one_packages_link_does_not_lead_anothers_files_out() {
        let folder = tempfile::tempdir().unwrap();
        let at = |path: &str| folder.path().join(path);
        for path in ["layer", "outside", "first/usr", "second/usr/data"] {
            fs::create_dir_all(at(path)).unwrap();
        }
        symlink(at("outside"), at("first/usr/data")).unwrap();
        fs::write(at("second/usr/data/file"), "").unwrap();
        fs::write(at("second/usr/kept"), "").unwrap();

        let layer = Layer { root: at("layer") };
        layer.absorb(&at("first")).unwrap();
        layer.absorb(&at("second")).unwrap();
        assert!(at("layer/usr/kept").exists());
        assert!(!at("outside/file").exists());
    }
}
