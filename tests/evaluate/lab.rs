//! The cache, and runs of `patchwalk` that are made only once.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::{env, thread};

use patchwalk_core::{Bundle, Summary};
use sha2::{Digest, Sha256};

pub const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/evaluate");

pub struct Lab {
    is_quick: bool,
    pub seed: u64,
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
    pub fn new(is_quick: bool, seed: u64) -> Self {
        let home = || env::home_dir().unwrap().join(".cache");
        let cache = env::var_os("XDG_CACHE_HOME").map_or_else(home, PathBuf::from).join("patchwalk/evaluate");
        let program = env::var_os("PATCHWALK").unwrap_or_else(|| env!("CARGO_BIN_EXE_patchwalk").into());
        let build = format!("{:x}", Sha256::digest(fs::read(&program).unwrap()));
        let runs = once(cache.join(format!("runs-{}", &build[..8])), |folder| {
            fs::copy(&program, folder.join("patchwalk")).unwrap();
        });
        println!("The runs are in {}\n", runs.display());
        Self { is_quick, seed, cache, runs }
    }

    pub fn size<T>(&self, quick: T, full: T) -> T {
        if self.is_quick { quick } else { full }
    }

    /// `options` must tell it from other runs of that name.
    pub fn check(&self, name: &str, subjects: [impl AsRef<OsStr>; 2], options: &[&str]) -> Run {
        let variant = format!("{:x}", Sha256::digest(options.join(" ")));
        let folder = once(self.runs.join(name).join(&variant[..8]), |folder| {
            let mut command = Command::new(self.runs.join("patchwalk"));
            command.arg("check").args(subjects).args(options).args(["--out", "."]).current_dir(folder);
            let log = File::create(folder.join("log")).unwrap();
            let status = command.stdout(Stdio::null()).stderr(log).status().unwrap();
            assert!(matches!(status.code(), Some(0 | 1 | 3)), "see {}/log", folder.display());
        });
        Run { summary: serde_json::from_slice(&fs::read(folder.join("summary.json")).unwrap()).unwrap(), folder }
    }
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

/// In order. Each check keeps two cores busy, and with less it runs out of time to confirm what it has seen.
pub fn in_parallel<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync) -> Vec<U> {
    let queue = Mutex::new(items.iter().enumerate());
    let next = || queue.lock().unwrap().next();
    let worker = || Vec::from_iter(std::iter::from_fn(next).map(|(index, item)| (index, work(item))));
    let mut results: Vec<_> = thread::scope(|scope| {
        let workers = Vec::from_iter((0..cores().div_ceil(2)).map(|_| scope.spawn(worker)));
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

pub fn cores() -> usize {
    thread::available_parallelism().unwrap().get()
}
