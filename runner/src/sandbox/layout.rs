//! The arguments that tell bubblewrap what a sandbox looks like from inside.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::view::Access;
use super::{View, host, recorders};

/// Where the sandbox sees the folder with its pipes to Patchwalk.
pub(crate) const CHANNEL: &str = "/run/patchwalk";
/// Where it sees Patchwalk's own program, which passes sockets out and reads GTK and Qt.
pub(crate) const OWN_PROGRAM: &str = "/run/patchwalk-itself";
/// Where it sees what records the reach of a patch.
pub(crate) const INSTRUMENTS: &str = "/run/patchwalk-reach";
pub(crate) const HOME: &str = "/home/user";
/// The top folders that packages can be laid over.
pub(crate) const OVERLAID: &[&str] = &["usr", "etc", "opt", "bin", "sbin", "lib", "lib32", "lib64", "libx32"];

const HOST_NAME: &str = "sandbox";
const USER_ID: &str = "1000";
const TMPFS_BYTES: &str = "536870912";
const SYSTEM_PATH: &[&str] = &["/usr/local/bin", "/usr/bin", "/bin", "/usr/local/sbin", "/usr/sbin", "/usr/games"];

#[derive(Default)]
pub(super) struct Layout(pub Vec<OsString>);

impl Layout {
    /// The namespaces and the read-only system, with no application in them.
    pub fn bare(view: &View) -> Self {
        let mut layout = Self::default();
        layout.isolate();
        layout.show_system(view);
        layout
    }

    pub fn of(view: &View, channel: &Path) -> Result<Self> {
        let mut layout = Self::bare(view);
        layout.add_private_folders();
        layout.show_application(view);
        layout.hide_secrets(view);
        layout.add_identity(channel)?;
        layout.add_channel(view, channel);
        layout.add("--ro-bind", &[&std::env::current_exe().context("cannot find my own program")?, &OWN_PROGRAM]);
        layout.set_environment(view)?;
        Ok(layout)
    }

    fn add(&mut self, option: &str, values: &[&dyn AsRef<OsStr>]) {
        self.0.push(option.into());
        self.0.extend(values.iter().map(|value| value.as_ref().to_owned()));
    }

    fn isolate(&mut self) {
        // `--unshare-all` alone goes on without a user namespace if it cannot have one.
        for flag in ["--unshare-all", "--unshare-user", "--new-session", "--die-with-parent", "--clearenv"] {
            self.add(flag, &[]);
        }
        self.add("--uid", &[&USER_ID]);
        self.add("--gid", &[&USER_ID]);
        self.add("--cap-drop", &[&"ALL"]);
        self.add("--hostname", &[&HOST_NAME]);
        self.add("--proc", &[&"/proc"]);
        self.add("--dev", &[&"/dev"]);
    }

    fn show_system(&mut self, view: &View) {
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
                    if Path::new(folder).is_dir() {
                        self.add("--overlay-src", &[folder]);
                    }
                    packaged.iter().for_each(|packaged| self.add("--overlay-src", &[packaged]));
                    self.add("--tmp-overlay", &[folder]);
                    if *folder != "/opt" && !is_open {
                        self.add("--remount-ro", &[folder]);
                    }
                }
                _ => self.add("--ro-bind-try", &[folder, folder]),
            }
        }
    }

    fn add_private_folders(&mut self) {
        for folder in
            [HOME, "/tmp", "/var/tmp", "/dev/shm"].map(Path::new).into_iter().chain(host::home_inside_system())
        {
            self.add("--size", &[&TMPFS_BYTES]);
            self.add("--tmpfs", &[&folder]);
        }
        self.add("--perms", &[&"1777"]);
        self.add("--dir", &[&"/tmp/.X11-unix"]);
    }

    fn show_application(&mut self, view: &View) {
        for (target, mount) in view.mounts() {
            match mount.access {
                Access::Throwaway => {
                    self.add("--overlay-src", &[&mount.source]);
                    self.add("--tmp-overlay", &[&target]);
                }
                Access::ReadOnly => self.add("--ro-bind", &[&mount.source, &target]),
                Access::Writable => self.add("--bind", &[&mount.source, &target]),
            }
        }
        for (target, addition) in &view.additions {
            view.sources_of(target).iter().chain([addition]).for_each(|source| self.add("--overlay-src", &[source]));
            self.add("--tmp-overlay", &[target]);
        }
        if let Some(home) = &view.home {
            self.add("--ro-bind", &[home, &"/run/home"]);
        }
        let working_folder = view.working_folder.as_deref().unwrap_or(Path::new(HOME));
        view.entered.iter().for_each(|folder| self.add("--dir", &[folder]));
        self.add("--dir", &[&working_folder]);
        self.add("--chdir", &[&working_folder]);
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
        for launcher in recorders::installed(view.keeps_browsers).into_iter().filter(|_| !view.has_no_recorders) {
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
            ("LC_ALL", "C.UTF-8"),
            ("TZ", "UTC"),
            ("BROWSER", "xdg-open"),
            ("NO_AT_BRIDGE", "1"),
            ("XDG_CONFIG_DIRS", &format!("{CHANNEL}:/etc/xdg")),
            ("XDG_DATA_DIRS", &format!("{CHANNEL}:/usr/local/share:/usr/share")),
        ] {
            self.add("--setenv", &[&name, &value]);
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
