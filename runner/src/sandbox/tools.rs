//! The programs that a sandbox is made of.

use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

use anyhow::{Context, Result};

use super::layout::Layout;
use super::{Scratch, View};
use crate::failure::Failure;

pub(super) fn find_bubblewrap() -> Result<PathBuf> {
    find("bwrap", "bubblewrap")
}

pub(crate) fn find_xvfb() -> Result<PathBuf> {
    find("Xvfb", "xvfb")
}

pub(crate) fn find_dpkg_deb() -> Result<PathBuf> {
    find("dpkg-deb", "dpkg")
}

pub(crate) fn find(program: &str, package: &str) -> Result<PathBuf> {
    let missing =
        || Failure::new(format!("{program} is not on PATH"), format!("install it: sudo apt install {package}"));
    Ok(std::path::absolute(which::which(program).map_err(|_| missing())?)?)
}

/// What bubblewrap has had only since 0.7 and 0.11. Distributions add such things to older ones.
#[derive(Clone, Copy)]
pub(super) struct Features {
    pub has_sizes: bool,
    pub has_overlays: bool,
}

pub(super) fn features() -> Result<Features> {
    static FEATURES: OnceLock<Features> = OnceLock::new();
    if let Some(features) = FEATURES.get() {
        return Ok(*features);
    }
    let help = ask_bubblewrap("--help")?;
    let features = Features { has_sizes: help.contains("--size"), has_overlays: help.contains("--tmp-overlay") };
    Ok(*FEATURES.get_or_init(|| features))
}

pub(crate) fn bubblewrap_version() -> Result<String> {
    Ok(ask_bubblewrap("--version")?.trim().trim_start_matches("bubblewrap ").to_owned())
}

fn ask_bubblewrap(option: &str) -> Result<String> {
    let result = Command::new(find_bubblewrap()?).arg(option).output().context("cannot run bwrap")?;
    Ok(String::from_utf8_lossy(&result.stdout).into_owned())
}

/// Fails, with the remedy, if no sandbox can be made here.
pub(crate) fn require_tools() -> Result<()> {
    try_layout(Layout::bare(&View::default())?)
}

/// Fails, with the remedy, if packages cannot be laid over the system here.
pub(crate) fn try_overlays() -> Result<()> {
    let layer = Scratch::new()?;
    for folder in ["usr", "etc", "opt"] {
        std::fs::create_dir(layer.path().join(folder))?;
    }
    let mut view = View::default();
    view.layers.push(layer.path().to_owned());
    try_layout(Layout::bare(&view)?)
}

fn try_layout(layout: Layout) -> Result<()> {
    let mut bubblewrap = Command::new(find_bubblewrap()?);
    layout.apply_to(&mut bubblewrap);
    let result = bubblewrap.args(["/bin/sh", "-c", ":"]).output().context("cannot run bwrap")?;
    if result.status.success() {
        return Ok(());
    }
    Err(bubblewrap_failure(&String::from_utf8_lossy(&result.stderr)).into())
}

pub(super) fn bubblewrap_failure(output: &str) -> Failure {
    let says = |words: &[&str]| words.iter().any(|word| output.contains(word));
    let is_restricted = std::fs::read_to_string("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
        .is_ok_and(|setting| setting.trim() != "0");
    let help = if says(&["Unknown option"]) {
        "install bubblewrap 0.4.1 or later: sudo apt install bubblewrap"
    } else if says(&["overlay"]) {
        "overlays need Linux 5.11 or later, and a folder on a local file system with nothing mounted inside it"
    } else if !says(&["namespace", "uid map", "loopback", "mount proc", "slave"]) {
        "run `patchwalk doctor` to see what is missing here"
    } else if is_restricted {
        "allow user namespaces, on the host if this is a container: \
         sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0"
    } else {
        "allow user namespaces: sudo sysctl kernel.unprivileged_userns_clone=1 user.max_user_namespaces=15000; \
         a container needs --security-opt with seccomp=unconfined, apparmor=unconfined and systempaths=unconfined"
    };
    Failure::new("bubblewrap (bwrap) could not run the sandbox", help).with_output(output)
}

pub(super) fn display_failure(status: i32, output: &str) -> Failure {
    let help = "run `patchwalk doctor`; to mend the installation: sudo apt install --reinstall xvfb xkb-data";
    Failure::new(format!("the sandbox's display (Xvfb) ended with status {status}"), help).with_output(output)
}
