//! The cache, and runs of `patchwalk` that are made only once.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{env, thread};

use patchwalk_core::{Bundle, Finding, Summary};
use sha2::{Digest, Sha256};

pub const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/evaluate");

pub struct Lab {
    pub seed: u64,
    /// How many faults or runs each application gets.
    pub each: Option<usize>,
    /// Folders of the corpus.
    pub applications: Vec<String>,
    pub cache: PathBuf,
    /// It holds a copy of the program, so that a build meanwhile does not mix two in one table.
    runs: PathBuf,
}

pub struct Run {
    pub folder: PathBuf,
    pub summary: Summary,
}

impl Run {
    pub fn bundle(&self) -> Bundle {
        Bundle::open(&fs::read(self.folder.join("run.pwalk")).unwrap()).unwrap()
    }
}

impl Lab {
    pub fn new(seed: u64, each: Option<usize>, applications: Vec<String>) -> Self {
        let home = || env::home_dir().unwrap().join(".cache");
        let cache = env::var_os("XDG_CACHE_HOME").map_or_else(home, PathBuf::from).join("patchwalk/evaluate");
        let program = env::var_os("PATCHWALK").unwrap_or_else(|| env!("CARGO_BIN_EXE_patchwalk").into());
        let runs = once(cache.join(format!("runs-{}", digest(fs::read(&program).unwrap()))), |folder| {
            fs::copy(&program, folder.join("patchwalk")).unwrap();
        });
        eprintln!("The runs are in {}", runs.display());
        Self { seed, each, applications, cache, runs }
    }

    /// With one job, so that runs can go side by side. `options` must tell it from other runs of that name.
    pub fn check(&self, name: &str, subjects: [impl AsRef<OsStr>; 2], options: &[&str]) -> Run {
        self.try_check(name, subjects, options).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The same, where it may not be possible to check at all.
    pub fn try_check(&self, name: &str, subjects: [impl AsRef<OsStr>; 2], options: &[&str]) -> Result<Run, String> {
        self.run(name, options, |command| command.arg("check").args(subjects).args(["--jobs", "1"]))
    }

    /// With all cores, and any `patchwalk.toml` of an application's folder.
    pub fn check_in(&self, application: &Path, name: &str, subjects: [impl AsRef<Path>; 2], options: &[&str]) -> Run {
        let (config, subjects) = (application.join("patchwalk.toml"), subjects.map(|it| application.join(it)));
        let config = config.exists().then(|| ["--config".as_ref(), config.as_os_str()]).into_iter().flatten();
        self.run(name, options, |command| command.args(["check", "-v"]).args(subjects).args(config))
            .unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn run(
        &self,
        name: &str,
        options: &[&str],
        order: impl FnOnce(&mut Command) -> &mut Command,
    ) -> Result<Run, String> {
        let folder = self.outputs(name, options, order);
        let Ok(summary) = fs::read(folder.join("summary.json")) else {
            let log = String::from_utf8_lossy(&fs::read(folder.join("log")).unwrap()).into_owned();
            return Err(log.lines().find_map(|line| line.strip_prefix("error: ")).unwrap_or(&log).to_owned());
        };
        Ok(Run { summary: serde_json::from_slice(&summary).unwrap(), folder })
    }

    /// The `--out` of a command.
    pub fn outputs(&self, name: &str, options: &[&str], order: impl FnOnce(&mut Command) -> &mut Command) -> PathBuf {
        once(self.runs.join(name).join(digest(options.join(" "))), |folder| {
            self.patchwalk(folder, |command| order(command).args(options).args(["--out", "."]));
        })
    }

    pub fn program(&self) -> Command {
        Command::new(self.runs.join("patchwalk"))
    }

    /// Whether a finding of a run shows between two other versions.
    pub fn shows(&self, run: &Run, finding: &Finding, subjects: [&Path; 2]) -> bool {
        let folder = once(run.folder.join("replays").join(digest(format!("{} {subjects:?}", finding.id))), |folder| {
            let bundle = run.folder.join("run.pwalk");
            let code = self.patchwalk(folder, |it| it.arg("replay").arg(bundle).arg(&finding.id).args(subjects));
            assert_ne!(code, 2, "see {}/log", folder.display());
            fs::write(folder.join("code"), code.to_string()).unwrap();
        });
        fs::read_to_string(folder.join("code")).unwrap() == "1"
    }

    fn patchwalk(&self, folder: &Path, order: impl FnOnce(&mut Command) -> &mut Command) -> i32 {
        let (mut command, log) = (self.program(), File::create(folder.join("log")).unwrap());
        let status = order(&mut command).current_dir(folder).stdout(log.try_clone().unwrap()).stderr(log).status();
        let code = status.unwrap().code().filter(|code| (0..=3).contains(code));
        code.unwrap_or_else(|| panic!("see {}/log", folder.display()))
    }
}

/// A folder with a `before` and an `after`.
pub fn in_the_corpus(name: &str) -> PathBuf {
    let folder = PathBuf::from(env::var_os("PAIRS").expect("PAIRS must name a folder")).join(name);
    folder.canonicalize().unwrap_or_else(|error| panic!("{}: {error}", folder.display()))
}

pub fn digest(data: impl AsRef<[u8]>) -> String {
    format!("{:.8x}", Sha256::digest(data))
}

/// Fills a folder unless it is there. It appears only when it is whole.
pub fn once(folder: PathBuf, fill: impl FnOnce(&Path)) -> PathBuf {
    if !folder.exists() {
        let partial = folder.with_added_extension("part");
        let _ = fs::remove_dir_all(&partial);
        fs::create_dir_all(&partial).unwrap();
        fill(&partial);
        fs::rename(partial, &folder).unwrap();
    }
    folder
}

pub fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// In order, and as many at a time as there are cores. They slow each other, so they should be measured in steps.
pub fn in_parallel<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync) -> Vec<U> {
    let queue = Mutex::new(items.iter().enumerate());
    let next = || queue.lock().unwrap().next();
    let worker = || Vec::from_iter(std::iter::from_fn(next).map(|(index, item)| (index, work(item))));
    let mut results: Vec<_> = thread::scope(|scope| {
        let workers = Vec::from_iter((0..cores()).map(|_| scope.spawn(worker)));
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

pub fn cores() -> usize {
    thread::available_parallelism().unwrap().get()
}
