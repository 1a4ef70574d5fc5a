//! Work that serves many tests, each of which may be a process of its own.

use std::fs::{self, File};
use std::path::Path;

/// The first test of a run to ask has `make` fill a folder. Each then reads that.
pub fn once_in_a_run<T>(name: &str, make: impl FnOnce(&Path), read: impl FnOnce(&Path) -> T) -> T {
    let run = std::env::var("NEXTEST_RUN_ID").unwrap_or_else(|_| std::process::id().to_string());
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let (stamp, lock) = (folder.with_extension("run"), File::create(folder.with_extension("lock")).unwrap());
    lock.lock().unwrap();
    if fs::read_to_string(&stamp).ok().as_ref() != Some(&run) {
        let _ = (fs::remove_file(&stamp), fs::remove_dir_all(&folder));
        fs::create_dir(&folder).unwrap();
        make(&folder);
        fs::write(stamp, run).unwrap();
    }
    read(&folder)
}
