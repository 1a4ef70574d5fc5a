//! Stand-ins for the programs that open a browser, write mail or print. They only record what they were given.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use patchwalk_core::state::{Incident, IncidentKind};
use rustix::fs::OFlags;

use super::pipe::{Lines, make_fifo};
use super::{CHANNEL, View, host};
use crate::content;

/// They only pass on what they are given.
#[rustfmt::skip]
const HELPERS: &[&str] = &[
    "xdg-open", "xdg-email", "gio", "gvfs-open", "gnome-open", "kde-open", "kde-open5", "kfmclient", "exo-open",
    "sensible-browser", "x-www-browser", "gnome-www-browser", "www-browser", "htmlview",
    "sendmail", "mail", "mailx", "lp", "lpr",
];

/// Any of these may be the application itself.
#[rustfmt::skip]
const APPLICATIONS: &[&str] = &[
    "firefox", "firefox-esr", "mozilla", "netscape", "chromium", "chromium-browser", "google-chrome",
    "google-chrome-stable", "microsoft-edge", "brave-browser", "opera", "epiphany", "konqueror",
    "thunderbird", "evolution", "kmail",
];

/// What `java.awt.Desktop` opens goes through GIO, which looks up a desktop entry by these types.
#[rustfmt::skip]
const OPENED_TYPES: &[&str] = &[
    "x-scheme-handler/http", "x-scheme-handler/https", "x-scheme-handler/ftp", "x-scheme-handler/mailto",
    "x-scheme-handler/file", "text/html", "text/plain", "application/pdf", "application/octet-stream", "inode/directory",
];

const LONGEST_CALL: usize = 4096;
const MAX_CALLS_IN_A_STEP: usize = 64;
/// Stands for a line end in an argument, since a call is one line.
const LINE_BREAK: char = '\x1e';
pub(super) const RECORDER: &str = "recorder";

pub(super) struct Recorders {
    calls: Lines,
    names: Vec<&'static str>,
}

impl Recorders {
    /// Writes the recorders into the folder that the sandbox sees as its channel.
    pub fn install(view: &View, channel: &Path) -> io::Result<Self> {
        let (_, names) = kept_and_replaced(view);
        fs::write(channel.join(RECORDER), include_str!("recorder.sh"))?;
        fs::set_permissions(channel.join(RECORDER), fs::Permissions::from_mode(0o755))?;
        fs::create_dir(channel.join("bin"))?;
        for name in &names {
            symlink(Path::new("..").join(RECORDER), channel.join("bin").join(name))?;
        }

        fs::create_dir(channel.join("applications"))?;
        let entry = format!("[Desktop Entry]\nType=Application\nName=Open\nExec={CHANNEL}/bin/xdg-open %u\n");
        fs::write(channel.join("applications/recorder.desktop"), entry)?;
        let defaults: String = OPENED_TYPES.iter().map(|kind| format!("{kind}=recorder.desktop\n")).collect();
        fs::write(channel.join("mimeapps.list"), format!("[Default Applications]\n{defaults}"))?;

        Ok(Self { calls: Lines::new(make_fifo(&channel.join("launches"), OFlags::RDONLY)?, LONGEST_CALL)?, names })
    }

    /// Whether a process with this `/proc/PID/stat` is a recorder that has yet to finish.
    pub fn is_recording(&self, stat: &str) -> bool {
        let Some((name, state)) = stat.split_once('(').and_then(|(_, rest)| rest.rsplit_once(") ")) else {
            return false;
        };
        // The kernel keeps 15 bytes of a name. GIO starts programs through a helper.
        let mut known = self.names.iter().chain(&["gio-launch-desktop"]);
        !state.starts_with('Z') && known.any(|launcher| launcher[..launcher.len().min(15)] == *name)
    }

    /// `root` is where the sandbox's files can be seen.
    pub fn take_calls(&mut self, root: &Path) -> io::Result<Vec<Incident>> {
        let lines = std::iter::from_fn(|| self.calls.take().transpose());
        lines.take(MAX_CALLS_IN_A_STEP).map(|line| Ok(incident(&line?, root))).collect()
    }
}

pub(crate) fn is_chromium_launcher(name: &str) -> bool {
    ["chromium", "chromium-browser", "microsoft-edge", "brave-browser"].contains(&name)
        || name.starts_with("google-chrome")
}

pub(crate) fn is_mail_or_browser(name: &str) -> bool {
    APPLICATIONS.contains(&name)
}

/// The names that stay real programs, and those that become recorders.
fn kept_and_replaced(view: &View) -> (Vec<&'static str>, Vec<&'static str>) {
    // One on Chromium is started as such once it has been seen to be asked for.
    let is_kept = |name: &&str| match is_chromium_launcher(name) {
        true => view.keeps_browsers,
        false => view.own_programs.contains(*name),
    };
    HELPERS.iter().chain(APPLICATIONS).copied().partition(is_kept)
}

/// A call is the number of its enclosure, the launcher's name and its arguments.
fn incident(call: &str, root: &Path) -> Incident {
    let [number, name, arguments] = [0, 1, 2].map(|field| call.splitn(3, ' ').nth(field).unwrap_or_default());
    let enclosure =
        number.parse::<u32>().ok().and_then(|number| content::of_file(&root.join(format!("run/sent.{number}"))));
    let parts = [arguments.replace(LINE_BREAK, "\n")].into_iter().chain(enclosure.filter(|text| !text.is_empty()));
    Incident::new(IncidentKind::Launch, name, Vec::from_iter(parts).join("\n"))
}

/// The real launchers in the system, which an application may call by their full paths.
pub(super) fn installed(view: &View) -> BTreeSet<PathBuf> {
    // Another name, such as `x-www-browser`, may lead to a browser that is kept.
    let (kept, replaced) = kept_and_replaced(view);
    &real_paths(&replaced) - &real_paths(&kept)
}

fn real_paths(names: &[&str]) -> BTreeSet<PathBuf> {
    ["/usr/local/bin", "/usr/bin", "/usr/sbin", "/bin"]
        .iter()
        .flat_map(|folder| names.iter().map(move |name| Path::new(folder).join(name)))
        .filter_map(|path| path.canonicalize().ok())
        // BusyBox is also the shell.
        .filter(|real| real.is_file() && host::is_system(real) && !real.ends_with("busybox"))
        .collect()
}
