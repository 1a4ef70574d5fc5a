//! What a vendor needs to know of the machine that a run was made on.

use std::env::consts::ARCH;
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::sandbox;
use crate::subject::{Form, Subject, java};

/// Two large applications, and the two that are started ahead for the next tour.
const BYTES_FOR_A_JOB: usize = 2 << 30;

pub(crate) fn describe(subjects: &[Subject], locale: Option<&str>) -> Vec<String> {
    let system = setting(Path::new("/etc/os-release"), "PRETTY_NAME").unwrap_or_else(|| "Linux".to_owned());
    let runtime = match subjects[0].form {
        Form::Site(_) => browser(),
        Form::Program(_) => java(),
    };
    let locale = locale.unwrap_or("C.UTF-8");
    let sandbox = format!("A 1280×1024 screen, locale {locale}, time zone UTC, a home folder of its own");
    [Some(format!("{system}, {ARCH}")), runtime, Some(sandbox)].into_iter().flatten().collect()
}

fn java() -> Option<String> {
    let version = setting(&java::find().ok()?.home().join("release"), "JAVA_VERSION")?;
    Some(format!("Java {version}, if the application needs it and brings none"))
}

fn browser() -> Option<String> {
    let output = Command::new(sandbox::find_chromium().ok()?).arg("--version").output().ok()?;
    Some(String::from_utf8_lossy(&output.stdout).lines().next()?.trim().to_owned())
}

/// A value from a file of lines such as `NAME="value"`.
fn setting(file: &Path, name: &str) -> Option<String> {
    let text = fs::read_to_string(file).ok()?;
    text.lines().find_map(|line| Some(line.strip_prefix(name)?.strip_prefix('=')?.trim_matches('"').to_owned()))
}

/// One job for each core, as far as the free memory has room for their pairs of applications.
pub(super) fn fitting_jobs() -> usize {
    let cores = std::thread::available_parallelism().map_or(1, std::num::NonZero::get);
    let read = |path: &str| std::fs::read_to_string(path).unwrap_or_default();
    let kilobytes = |line: &str| line.strip_prefix("MemAvailable:")?.split_whitespace().next()?.parse::<usize>().ok();
    let free = read("/proc/meminfo").lines().find_map(kilobytes).map(|kilobytes| kilobytes << 10);
    // A container sees all of its host's memory there.
    let allowed = read("/sys/fs/cgroup/memory.max").trim().parse().ok();
    free.into_iter().chain(allowed).map(|bytes| bytes / BYTES_FOR_A_JOB).fold(cores, usize::min).max(1)
}
