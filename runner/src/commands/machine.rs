//! What a vendor needs to know of the machine that a run was made on.

use std::env::consts::ARCH;
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::sandbox;
use crate::subject::{Form, Subject, java};

const SANDBOX: &str = "A 1280×1024 screen, locale C.UTF-8, time zone UTC, a home folder of its own";

pub(crate) fn describe(subjects: &[Subject]) -> Vec<String> {
    let system = setting(Path::new("/etc/os-release"), "PRETTY_NAME").unwrap_or_else(|| "Linux".to_owned());
    let runtime = match subjects[0].form {
        Form::Site(_) => browser(),
        Form::Program(_) => java(),
    };
    [Some(format!("{system}, {ARCH}")), runtime, Some(SANDBOX.to_owned())].into_iter().flatten().collect()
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
