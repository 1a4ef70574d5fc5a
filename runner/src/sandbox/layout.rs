//! The arguments that tell bubblewrap what a sandbox looks like from inside.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::namespace::Namespace;
use super::tools::{self, Features};
use super::view::Access;
use super::{View, etc, host, recorders};

/// Where the sandbox sees the folder with its pipes to Patchwalk.
pub(crate) const CHANNEL: &str = "/run/patchwalk";
/// Where it sees Patchwalk's own program, which passes sockets out and reads GTK and Qt.
pub(crate) const OWN_PROGRAM: &str = "/run/patchwalk-itself";
/// Where it sees what records the reach of a patch.
pub(crate) const INSTRUMENTS: &str = "/run/patchwalk-reach";
/// Where it sees the data that an earlier launch has left.
pub(crate) const INHERITED: &str = "/run/patchwalk-inherited";
pub(super) const LOCALES: &str = "/run/patchwalk-locales";
pub(crate) const HOME: &str = "/home/user";
/// The top folders that packages can be laid over.
pub(crate) const OVERLAID: &[&str] = &["usr", "etc", "opt", "bin", "sbin", "lib", "lib32", "lib64", "libx32"];

const HOST_NAME: &str = "sandbox";
pub(super) const USER_ID: &str = "1000";
const TMPFS_BYTES: &str = "536870912";
const SYSTEM_PATH: &[&str] = &["/usr/local/bin", "/usr/bin", "/bin", "/usr/local/sbin", "/usr/sbin", "/usr/games"];

pub(super) struct Layout {
    arguments: Vec<OsString>,
    features: Features,
    /// Has what this bubblewrap cannot make itself.
    namespace: Namespace,
}

impl Layout {
    /// The namespaces and the read-only system, with no application in them.
    pub fn bare(view: &View) -> Result<Self> {
        let mut layout = Self { arguments: Vec::new(), features: tools::features()?, namespace: Namespace::default() };
        layout.isolate(view)?;
        layout.show_system(view)?;
        Ok(layout)
    }

    pub fn of(view: &View, channel: &Path) -> Result<Self> {
        let mut layout = Self::bare(view)?;
        layout.add_private_folders()?;
        layout.show_application(view)?;
        layout.hide_secrets(view);
        layout.add_identity(channel)?;
        layout.add_channel(view, channel);
        layout.add("--ro-bind", &[&std::env::current_exe().context("cannot find my own program")?, &OWN_PROGRAM]);
        layout.set_environment(view)?;
        Ok(layout)
    }

    /// `command` is bubblewrap, or becomes it.
    pub fn apply_to(self, command: &mut Command) {
        // Process 1 is a copy of bubblewrap, whose environment can be read from inside.
        command.args(self.arguments).env_clear();
        self.namespace.surround(command);
    }

    fn add(&mut self, option: &str, values: &[&dyn AsRef<OsStr>]) {
        self.arguments.push(option.into());
        self.arguments.extend(values.iter().map(|value| value.as_ref().to_owned()));
    }

    /// Lays folders over one another, the lowest first. What is written there is thrown away.
    fn overlay(&mut self, sources: &[PathBuf], target: &Path) -> Result<()> {
        if self.features.has_overlays {
            sources.iter().for_each(|source| self.add("--overlay-src", &[source]));
            self.add("--tmp-overlay", &[&target]);
        } else {
            let overlay = self.namespace.add_overlay(sources)?;
            self.add("--bind", &[&overlay, &target]);
        }
        Ok(())
    }

    fn isolate(&mut self, view: &View) -> Result<()> {
        // `--unshare-all` alone goes on without a user namespace if it cannot have one.
        for flag in ["--unshare-all", "--unshare-user", "--new-session", "--die-with-parent"] {
            self.add(flag, &[]);
        }
        if view.has_low_ports {
            self.namespace.add_network()?;
            self.add("--share-net", &[]);
        }
        self.add("--uid", &[&USER_ID]);
        self.add("--gid", &[&USER_ID]);
        self.add("--cap-drop", &[&"ALL"]);
        self.add("--hostname", &[&HOST_NAME]);
        self.add("--proc", &[&"/proc"]);
        self.add("--dev", &[&"/dev"]);
        Ok(())
    }

    fn show_system(&mut self, view: &View) -> Result<()> {
        for folder in host::SYSTEM {
            let packaged =
                view.layers.iter().map(|layer| layer.join(&folder[1..])).filter(|packaged| packaged.is_dir());
            let packaged = Vec::from_iter(packaged);
            let is_open = view.has_open_system && OVERLAID.contains(&&folder[1..]) && Path::new(folder).is_dir();
            match fs::read_link(folder) {
                Ok(target) if host::is_system(&Path::new("/").join(&target)) => {
                    self.add("--symlink", &[&target, folder]);
                }
                _ if is_open || !packaged.is_empty() => {
                    let lowest = if *folder == "/etc" { etc::for_an_overlay()? } else { Path::new(folder) };
                    let sources = lowest.is_dir().then(|| lowest.to_owned()).into_iter().chain(packaged);
                    self.overlay(&Vec::from_iter(sources), Path::new(folder))?;
                    if *folder != "/opt" && !is_open {
                        self.add("--remount-ro", &[folder]);
                    }
                }
                _ => self.add("--ro-bind-try", &[folder, folder]),
            }
        }
        Ok(())
    }

    fn add_private_folders(&mut self) -> Result<()> {
        for folder in
            [HOME, "/tmp", "/var/tmp", "/dev/shm"].map(Path::new).into_iter().chain(host::home_inside_system())
        {
            if self.features.has_sizes {
                self.add("--size", &[&TMPFS_BYTES]);
                self.add("--tmpfs", &[&folder]);
            } else {
                let tmpfs = self.namespace.add_tmpfs(TMPFS_BYTES)?;
                self.add("--bind", &[&tmpfs, &folder]);
            }
        }
        Ok(())
    }

    fn show_application(&mut self, view: &View) -> Result<()> {
        let mut additions = Vec::from_iter(&view.additions);
        for (target, mount) in view.mounts() {
            match mount.access {
                Access::Throwaway => {
                    let own = additions.extract_if(.., |(place, _)| place == target).map(|(_, addition)| addition);
                    self.overlay(&Vec::from_iter([&mount.source].into_iter().chain(own).cloned()), target)?;
                }
                Access::ReadOnly => self.add("--ro-bind", &[&mount.source, &target]),
                Access::Writable => self.add("--bind", &[&mount.source, &target]),
            }
        }
        for (target, addition) in additions {
            self.overlay(&[view.sources_of(target), vec![addition.clone()]].concat(), target)?;
        }
        view.inheritance.iter().for_each(|(folder, _)| self.add("--ro-bind", &[folder, &INHERITED]));
        view.locales.iter().for_each(|folder| self.add("--ro-bind", &[folder, &LOCALES]));
        if let Some(home) = &view.home {
            self.add("--ro-bind", &[home, &"/run/home"]);
        }
        let working_folder = view.working_folder.as_deref().unwrap_or(Path::new(HOME));
        view.entered.iter().for_each(|folder| self.add("--dir", &[folder]));
        self.add("--dir", &[&working_folder]);
        self.add("--chdir", &[&working_folder]);
        Ok(())
    }

    fn hide_secrets(&mut self, view: &View) {
        for secret in host::secrets() {
            if secret.is_dir() {
                self.add("--tmpfs", &[secret]);
            } else if secret.exists() && packaged(view, secret).is_none() {
                self.add("--ro-bind", &[&"/dev/null", secret]);
            }
        }
    }

    fn add_identity(&mut self, channel: &Path) -> Result<()> {
        let nobody = "nobody:x:65534:65534::/nonexistent:/bin/false";
        for (name, content) in [
            ("passwd", format!("user:x:{USER_ID}:{USER_ID}:User:{HOME}:/bin/sh\n{nobody}\n")),
            ("group", format!("user:x:{USER_ID}:\nnogroup:x:65534:\n")),
            ("hosts", format!("127.0.0.1 localhost {HOST_NAME}\n::1 localhost\n")),
            ("hostname", format!("{HOST_NAME}\n")),
            ("nsswitch.conf", "passwd: files\ngroup: files\nhosts: files\n".to_owned()),
        ] {
            let (own, systems) = (channel.join(name), Path::new("/etc").join(name));
            if let Some(replaced) = systems.canonicalize().ok().filter(|real| host::is_system(real)) {
                fs::write(&own, content)?;
                self.add("--ro-bind", &[&own, &replaced]);
            }
        }
        Ok(())
    }

    fn add_channel(&mut self, view: &View, channel: &Path) {
        // Pipes can be written to on a read-only mount, so the sandbox needs no writable folder of the host.
        self.add("--ro-bind", &[&channel, &CHANNEL]);
        view.instruments.iter().for_each(|folder| self.add("--ro-bind", &[folder, &INSTRUMENTS]));
        for launcher in recorders::installed(view).into_iter().filter(|_| !view.has_no_recorders) {
            if packaged(view, &launcher).is_none_or(|file| file.is_file()) {
                self.add("--ro-bind", &[&channel.join(recorders::RECORDER), &launcher]);
            }
        }
    }

    fn set_environment(&mut self, view: &View) -> Result<()> {
        let recorders = (!view.has_no_recorders).then(|| Path::new(CHANNEL).join("bin"));
        let folders =
            recorders.into_iter().chain(view.search_path.clone()).chain(SYSTEM_PATH.iter().map(PathBuf::from));
        self.add("--setenv", &[&"PATH", &std::env::join_paths(folders).context("a program's folder has a colon")?]);
        for (name, value) in [
            ("HOME", HOME),
            ("USER", "user"),
            ("LOGNAME", "user"),
            ("SHELL", "/bin/sh"),
            ("LANG", "C.UTF-8"),
            ("TZ", "UTC"),
            ("BROWSER", "xdg-open"),
            ("NO_AT_BRIDGE", "1"),
            ("XDG_CONFIG_DIRS", &format!("{CHANNEL}:/etc/xdg")),
            ("XDG_DATA_DIRS", &format!("{CHANNEL}:/usr/local/share:/usr/share")),
        ] {
            self.add("--setenv", &[&name, &value]);
        }
        if view.locales.is_some() {
            self.add("--setenv", &[&"LOCPATH", &LOCALES]);
        }
        for (name, value) in &view.environment {
            self.add("--setenv", &[name, value]);
        }
        Ok(())
    }
}

/// What the packages put in the place of a system file, be it only the mark that hides it.
fn packaged(view: &View, path: &Path) -> Option<fs::Metadata> {
    let relative = path.strip_prefix("/").ok()?;
    view.layers.iter().rev().find_map(|layer| layer.join(relative).symlink_metadata().ok())
}
