//! Copies of folders, and the texts of files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::failure::Failure;

/// Copies what a folder holds, with its links, modes and dates. The copy is the caller's own, to change and to remove.
pub(crate) fn copy_into(folder: &Path, copy: &Path) -> Result<()> {
    let script = r#"cp -R --reflink=auto --preserve=mode,timestamps,links --no-dereference -- "$1/." "$2"
        status=$?; chmod -R u+rwX "$2" && exit $status"#;
    let mut shell = Command::new("/bin/sh");
    shell.env("PATH", "/usr/bin:/bin").args(["-c", script, "sh"]).args([folder, copy]);
    let failure = Failure::new(format!("cannot copy {}", folder.display()), "check its permissions, and TMPDIR's room");
    failure.unless_it_succeeds(&mut shell).map(drop)
}

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// A text file that the user has named, of at most so many MiB.
pub(crate) fn text_of(path: &Path, most_mebibytes: u64) -> Result<String, Failure> {
    let bytes = bytes_of(path, most_mebibytes);
    bytes
        .and_then(|bytes| String::from_utf8(bytes).map_err(io::Error::other))
        .map_err(|error| Failure::new(format!("cannot read {}: {error}", path.display()), "give a text file in UTF-8"))
}

pub(crate) fn bytes_of(path: &Path, most_mebibytes: u64) -> io::Result<Vec<u8>> {
    let (file, most, mut bytes) = (File::open(path)?, most_mebibytes << 20, Vec::new());
    // A pipe tells no size.
    if file.metadata()?.len() > most || file.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        return Err(io::Error::other(format!("it is larger than {most_mebibytes} MiB")));
    }
    Ok(bytes)
}
