//! The programs that a sandbox is made of.

use std::path::{Path, PathBuf};
use std::process::Command;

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

/// Fails, with the remedy, if no sandbox can be made here.
pub(crate) fn require_tools() -> Result<()> {
    find_bubblewrap()?;
    try_layout(Layout::bare(&View::default()))
}

/// Fails, with the remedy, if bubblewrap cannot lay one folder over another here.
pub(crate) fn try_overlay() -> Result<()> {
    let layer = Scratch::new()?;
    std::fs::create_dir(layer.path().join("usr"))?;
    let mut view = View::default();
    view.layers.push(layer.path().to_owned());
    try_layout(Layout::bare(&view))
}

fn try_layout(layout: Layout) -> Result<()> {
    let mut bubblewrap = Command::new(find_bubblewrap()?);
    let result = bubblewrap.args(layout.0).args(["/bin/sh", "-c", ":"]).output().context("cannot run bwrap")?;
    if result.status.success() {
        return Ok(());
    }
    Err(bubblewrap_failure(&String::from_utf8_lossy(&result.stderr)).into())
}

pub(super) fn bubblewrap_failure(output: &str) -> Failure {
    let says = |words: &[&str]| words.iter().any(|word| output.contains(word));
    let help = if says(&["Unknown option"]) {
        "install bubblewrap 0.11 or later, which has overlays: sudo apt install bubblewrap (from backports if need be)"
    } else if says(&["overlay"]) {
        "overlays need Linux 5.11 or later, and a folder on a local file system with nothing mounted inside it"
    } else if !says(&["namespace", "uid map", "loopback", "mount proc", "slave"]) {
        "run `patchwalk doctor` to see what is missing here"
    } else if Path::new("/proc/sys/kernel/apparmor_restrict_unprivileged_userns").exists() {
        "allow user namespaces: give bwrap an AppArmor profile with `userns`, or run \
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
