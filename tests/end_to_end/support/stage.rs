//! A throwaway folder in which `patchwalk` runs, with a home and a `TMPDIR` of its own.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use tempfile::TempDir;

use super::{Outcome, UNPATCHED, apps, output_of, tool, wait_for};

/// A busy machine must not look like a hang, and the tests must not depend on the number of cores.
const DEFAULTS: [(&str, &str); 3] = [("--start-limit", "3m"), ("--hang-limit", "2m"), ("--jobs", "1")];
const PROGRAMS: [&str; 7] = ["bwrap", "Xvfb", "dbus-daemon", "java", "dpkg-deb", "chromium-headless-shell", "git"];

pub struct Stage {
    root: TempDir,
    environment: BTreeMap<&'static str, OsString>,
    /// BEFORE and AFTER, and the options that say how they start.
    subjects: Vec<String>,
    /// The command that starts Patchwalk.
    program: Vec<OsString>,
}

#[derive(Clone, Copy)]
pub enum User {
    Root,
    Ordinary,
}

impl Stage {
    pub fn new() -> Self {
        let root = tempfile::Builder::new().prefix("end-to-end-").rand_bytes(12).tempdir().unwrap();
        for folder in ["work", "home", "tmp"] {
            fs::create_dir(root.path().join(folder)).unwrap();
        }
        let environment = [("HOME", "home"), ("TMPDIR", "tmp")];
        let environment = environment.map(|(name, path)| (name, root.path().join(path).into())).into();
        Self { root, environment, subjects: Vec::new(), program: vec![env!("CARGO_BIN_EXE_patchwalk").into()] }
    }

    /// With `before.jar` and `after.jar`.
    pub fn with_jars(app: &str, patch: &str) -> Self {
        let stage = Self::new();
        stage.jar("before.jar", app, UNPATCHED);
        stage.jar("after.jar", app, patch);
        stage.comparing(&["before.jar", "after.jar"])
    }

    pub fn comparing(self, subjects: &[&str]) -> Self {
        Self { subjects: subjects.iter().map(|word| (*word).to_owned()).collect(), ..self }
    }

    pub fn env(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.environment.insert(name, value.into());
        self
    }

    /// Root turns into nobody, whose files these are not; anyone else is root only in a namespace.
    pub fn run_by(mut self, user: User) -> Self {
        let prefix: &[&str] = match (user, rustix::process::getuid().is_root()) {
            (User::Root, false) => &["unshare", "--map-root-user"],
            (User::Ordinary, true) => {
                let copy = self.root.path().join("patchwalk");
                fs::hard_link(&self.program[0], &copy)
                    .or_else(|_| fs::copy(&self.program[0], &copy).map(drop))
                    .unwrap();
                self.program = vec![copy.into()];
                for folder in ["", "work", "home", "tmp"] {
                    fs::set_permissions(self.root.path().join(folder), fs::Permissions::from_mode(0o777)).unwrap();
                }
                &["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"]
            }
            _ => &[],
        };
        self.program.splice(..0, prefix.iter().map(OsString::from));
        self
    }

    /// Has another program start Patchwalk.
    pub fn within(mut self, command: &[&str]) -> Self {
        self.program.splice(..0, command.iter().map(OsString::from));
        self
    }

    /// Leaves Patchwalk all the programs that it needs but one.
    pub fn lacking(self, missing: &str) -> Self {
        self.with_only(&Vec::from_iter(PROGRAMS.into_iter().filter(|program| *program != missing)))
    }

    pub fn with_only(self, programs: &[&str]) -> Self {
        let folder = self.root.path().join("programs");
        fs::create_dir(&folder).unwrap();
        for program in programs {
            symlink(tool(program), folder.join(program)).unwrap();
        }
        self.env("PATH", folder).env("JAVA_HOME", "")
    }

    /// A path in the working folder.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.root.path().join("work").join(name)
    }

    pub fn home(&self) -> PathBuf {
        self.root.path().join("home")
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    pub fn jar(&self, name: &str, app: &str, patch: &str) -> PathBuf {
        self.write(name, apps::jar(app, patch))
    }

    pub fn script(&self, name: &str, body: &str) {
        let path = self.write(name, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }

    /// Runs commands that must succeed in the working folder, to make something there.
    pub fn shell(&self, commands: &str) {
        output_of(Command::new("/bin/sh").args(["-ec", commands]).current_dir(self.path("")).envs(&self.environment));
    }

    pub fn check(&self, options: &[&str]) -> Outcome {
        self.spawn_check(options).finish()
    }

    pub fn spawn_check(&self, options: &[&str]) -> Running<'_> {
        let subjects = Vec::from_iter(self.subjects.iter().map(String::as_str));
        self.spawn(&[&["check"], &subjects[..], options].concat())
    }

    pub fn run(&self, arguments: &[&str]) -> Outcome {
        self.spawn(arguments).finish()
    }

    pub fn spawn(&self, arguments: &[&str]) -> Running<'_> {
        let mut command = Command::new(&self.program[0]);
        command
            .args(&self.program[1..])
            .args(arguments)
            .current_dir(self.path(""))
            .envs(&self.environment)
            .process_group(0);
        let defaults = match arguments {
            ["check" | "rip" | "record" | "demo", ..] => &DEFAULTS[..],
            ["replay" | "exposure", ..] => &DEFAULTS[..2],
            _ => &[],
        };
        for (option, value) in defaults.iter().filter(|(option, _)| !arguments.contains(option)) {
            command.args([option, value]);
        }
        let log = |name| File::create(self.root.path().join(name)).unwrap();
        command.stdin(Stdio::null()).stdout(log("stdout")).stderr(log("stderr"));
        let out = arguments.iter().skip_while(|argument| **argument != "--out").nth(1).unwrap_or(&"patchwalk-out");
        let out = self.path(out);
        let files = self.files_outside(&out);
        Running { stage: self, child: command.spawn().unwrap(), out, files }
    }

    /// The command lines of the processes that name this stage, or whose sandbox has a part of it mounted.
    pub fn processes(&self) -> Vec<String> {
        self.numbered_processes().into_iter().map(|(_, line)| line).collect()
    }

    /// Kills those of them whose command line fits, and says whether there were any.
    pub fn kill_own(&self, fits: impl Fn(&str) -> bool) -> bool {
        let chosen = self.numbered_processes().into_iter().filter(|(_, line)| fits(line));
        chosen.filter(|(id, _)| kill_process(*id, Signal::KILL).is_ok()).count() > 0
    }

    fn numbered_processes(&self) -> Vec<(Pid, String)> {
        let mark = self.root.path().file_name().unwrap().to_str().unwrap();
        let own = |process: PathBuf| {
            let read = |name| String::from_utf8_lossy(&fs::read(process.join(name)).unwrap_or_default()).into_owned();
            let line = read("cmdline").replace('\0', " ").trim_end().to_owned();
            let id = Pid::from_raw(process.file_name()?.to_str()?.parse().ok()?)?;
            (line.contains(mark) || read("mountinfo").contains(mark)).then_some((id, line))
        };
        fs::read_dir("/proc").unwrap().filter_map(|entry| own(entry.ok()?.path())).collect()
    }

    fn files_outside(&self, out: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
        let files = apps::files(&self.path("")).chain(apps::files(&self.home())).filter(|file| !file.starts_with(out));
        files.map(|file| (file.clone(), fs::read(file).unwrap())).collect()
    }
}

pub struct Running<'a> {
    stage: &'a Stage,
    child: Child,
    out: PathBuf,
    files: BTreeMap<PathBuf, Vec<u8>>,
}

impl Running<'_> {
    /// A terminal signals the whole process group.
    pub fn press_ctrl_c(&self) {
        kill_process_group(Pid::from_child(&self.child), Signal::INT).unwrap();
    }

    pub fn kill(&self) {
        kill_process(Pid::from_child(&self.child), Signal::KILL).unwrap();
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    /// Waits for the end. Every run must leave no process and no temporary file, and change only its outputs.
    pub fn finish(mut self) -> Outcome {
        let root = self.stage.root.path();
        let status = wait_for("patchwalk to end", || self.child.try_wait().unwrap());
        wait_for("its processes to end", || self.stage.processes().is_empty().then_some(()));
        assert_eq!(fs::read_dir(root.join("tmp")).unwrap().count(), 0, "temporary files are left");
        let files = self.stage.files_outside(&self.out);
        assert_eq!(Vec::from_iter(files.keys()), Vec::from_iter(self.files.keys()));
        assert!(files == self.files, "a file outside the outputs has changed");
        let log = |name| fs::read_to_string(root.join(name)).unwrap();
        Outcome::new(status.code(), log("stdout"), log("stderr"), &self.out)
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
