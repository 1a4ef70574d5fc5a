//! What can be told from a command line, whether or not it can be parsed.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

/// The commands that write a verdict.
const JUDGING: [&str; 7] = ["check", "demo", "rip", "record", "merge", "report", "import"];

/// The files that it names.
pub(crate) fn files(words: &[OsString]) -> Vec<PathBuf> {
    apart(words).map(PathBuf::from).filter(|path| path.is_file()).collect()
}

/// The folder that it would write a verdict to.
pub(crate) fn destination(words: &[OsString]) -> Option<PathBuf> {
    let words = Vec::from_iter(apart(words).filter(|word| *word != "-v" && *word != "--verbose"));
    let command = words.get(if words.first()? == &"--config" { 2 } else { 0 })?;
    let given = words.windows(2).rfind(|pair| pair[0] == "--out").map(|pair| pair[1]);
    JUDGING.iter().any(|name| command == name).then(|| given.unwrap_or("patchwalk-out".as_ref()).into())
}

/// The words after the program's name, with `--option=value` as two.
fn apart(words: &[OsString]) -> impl Iterator<Item = &OsStr> {
    words.iter().skip(1).map(|word| word.as_bytes()).flat_map(|word| {
        let parts = if word.starts_with(b"--") { 2 } else { 1 };
        word.splitn(parts, |byte| *byte == b'=').map(OsStr::from_bytes)
    })
}
