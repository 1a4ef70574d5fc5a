//! The browser in which web applications run.

use std::env;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::failure::Failure;
use crate::files::file_name;

const SETTING: &str = "PATCHWALK_CHROMIUM";
const INSTALL: &str = "install it: sudo apt install chromium-headless-shell; or set PATCHWALK_CHROMIUM to a Chrome";
const WRAPPER_BYTES: u64 = 8192;

/// The headless shells come first, because they start faster.
#[rustfmt::skip]
const NAMES: &[&str] = &[
    "chromium-headless-shell", "chrome-headless-shell", "chromium", "chromium-browser", "google-chrome",
    "google-chrome-stable",
];

pub(crate) fn find_chromium() -> Result<PathBuf> {
    let found: Vec<_> = match env::var_os(SETTING).filter(|setting| !setting.is_empty()) {
        Some(setting) => vec![which::which(&setting).map_err(|_| {
            let cause = format!("{SETTING} is {}, which is not a program", setting.display());
            Failure::new(cause, "point it at Chromium's or Chrome's program, or unset it to use the one on PATH")
        })?],
        None => NAMES.iter().filter_map(|name| which::which(name).ok()).collect(),
    };
    match (found.iter().find(|program| !is_snap(program)), found.first()) {
        (Some(program), _) => Ok(std::path::absolute(program)?),
        (None, Some(snap)) => bail!(Failure::new(
            format!("{} is a snap, which cannot run in the sandbox", snap.display()),
            format!("install Google Chrome's .deb, or unpack chrome-headless-shell and set {SETTING} to it"),
        )),
        (None, None) => bail!(Failure::new("Chromium is not on PATH", INSTALL)),
    }
}

/// Whether it is the build of Chromium that has no windows at all.
pub(crate) fn is_a_headless_shell(program: &Path) -> bool {
    file_name(program).replace('_', "-").ends_with("headless-shell")
}

/// Ubuntu's `chromium-browser` is a script that starts the snap.
fn is_snap(program: &Path) -> bool {
    let mut script = String::new();
    let is_text = File::open(program).and_then(|file| file.take(WRAPPER_BYTES).read_to_string(&mut script)).is_ok();
    is_text && script.contains("/snap/bin/")
        || program.canonicalize().is_ok_and(|real| real.starts_with("/snap") || real.ends_with("snap"))
}

/// Whether a process with this `/proc/PID/cmdline` is one of Chromium's. It rewrites its arguments with spaces between.
pub(super) fn is_child_process(command_line: &str) -> bool {
    let mut kinds = command_line.split(['\0', ' ']).filter_map(|word| word.strip_prefix("--type="));
    // This is asked at every tick of a start, and most long command lines can be passed over at once.
    command_line.contains("--type=")
        && kinds.any(|kind| ["zygote", "renderer", "gpu-process", "utility"].contains(&kind))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn child_process_with_either_separator() {
        assert!(is_child_process("/opt/notes/notes\0--type=zygote\0"));
        assert!(is_child_process("/opt/notes/notes --type=renderer --lang=en\0"));
        assert!(!is_child_process("java\0--type=invoice\0"));
    }

    #[test]
    fn script_that_starts_a_snap() {
        let script = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&script, "#!/bin/sh\nexec /snap/bin/chromium \"$@\"\n").unwrap();
        assert!(is_snap(script.path()));
        assert!(!is_snap(Path::new("/bin/sh")));
    }
}
