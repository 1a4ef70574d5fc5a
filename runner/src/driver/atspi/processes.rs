//! What the kernel says of the processes beside the agent.

use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::path::PathBuf;
use std::time::Duration;

use nix::libc;

/// Whether any other thread in the sandbox is computing, waiting for the disk, or has been woken.
pub fn any_is_busy() -> bool {
    let own = fs::canonicalize("/proc/thread-self").unwrap_or_default();
    let threads = numbered("/proc".into()).flat_map(|process| numbered(process.join("task")));
    threads
        .filter(|thread| *thread != own)
        .any(|thread| field(&thread, 0).is_some_and(|state| state == "R" || state == "D"))
}

/// The agent adopts orphans, so its children stand for all that the application has started.
pub fn children() -> Vec<u32> {
    with_field(1, std::process::id()).collect()
}

/// The other members of the process group of this leader.
pub fn followers(leader: u32) -> Vec<u32> {
    with_field(2, leader).filter(|member| *member != leader).collect()
}

fn with_field(index: usize, number: u32) -> impl Iterator<Item = u32> {
    let fitting = numbered("/proc".into()).filter(move |process| field(process, index) == Some(number.to_string()));
    fitting.filter_map(|process| process.file_name()?.to_str()?.parse().ok())
}

/// How long a main loop has said that it will sleep, which is until its next timer. Gives none if that can't be told.
pub fn next_timer(pid: u32) -> Option<Duration> {
    let call = fs::read_to_string(format!("/proc/{pid}/syscall")).ok()?;
    let mut words = call.split(' ');
    let number: libc::c_long = words.next()?.parse().ok()?;
    let limit = u64::from_str_radix(words.nth(2)?.strip_prefix("0x")?, 16).ok()?;
    match number {
        #[cfg(target_arch = "x86_64")]
        libc::SYS_poll => Some(u64::try_from(limit as i32).map_or(Duration::MAX, Duration::from_millis)),
        libc::SYS_ppoll if limit == 0 => Some(Duration::MAX),
        libc::SYS_ppoll => {
            let (memory, mut time) = (File::open(format!("/proc/{pid}/mem")).ok()?, [[0; 8]; 2]);
            memory.read_exact_at(time.as_flattened_mut(), limit).ok()?;
            let [seconds, nanoseconds] = time.map(u64::from_ne_bytes);
            Duration::from_secs(seconds).checked_add(Duration::from_nanos(nanoseconds))
        }
        _ => None,
    }
}

fn numbered(folder: PathBuf) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(|entry| entry.file_name().as_encoded_bytes()[0].is_ascii_digit()).map(|entry| entry.path())
}

/// One of the fields of `stat` that follow the name.
fn field(process: &std::path::Path, index: usize) -> Option<String> {
    let stat = fs::read_to_string(process.join("stat")).ok()?;
    stat.rsplit_once(") ")?.1.split(' ').nth(index).map(str::to_owned)
}
