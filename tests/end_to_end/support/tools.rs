//! Other programs, and waiting for them.

use std::env;
use std::path::PathBuf;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

/// Only ends a test that would never end; no test measures speed.
pub const TIMEOUT: Duration = Duration::from_secs(900);

pub fn tool(name: &str) -> PathBuf {
    which::which(name).unwrap_or_else(|_| panic!("these tests need {name}; scripts/setup installs it"))
}

/// Something that `scripts/setup` installs in the cache folder.
pub fn cached(name: &str) -> PathBuf {
    let cache = env::var_os("XDG_CACHE_HOME").filter(|cache| !cache.is_empty());
    let path =
        cache.map_or_else(|| env::home_dir().unwrap().join(".cache"), PathBuf::from).join("patchwalk").join(name);
    assert!(path.exists(), "these tests need {}; scripts/setup installs it", path.display());
    path
}

/// Runs a program that must succeed, and gives its output.
pub fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
pub fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + TIMEOUT;
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        sleep(Duration::from_millis(20));
    }
}
