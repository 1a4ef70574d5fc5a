//! What a running Patchwalk holds of the machine.

use std::fs;
use std::process::Child;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::table::{head, row};

const BETWEEN_SAMPLES: Duration = Duration::from_secs(5);

/// Megabytes of memory, descriptors, and the processes under it.
pub type Footprint = [usize; 3];

/// Samples a process until it ends.
pub fn watch(child: &mut Child) -> Vec<Footprint> {
    let (mut samples, began) = (Vec::new(), Instant::now());
    while child.try_wait().unwrap().is_none() {
        if began.elapsed() > BETWEEN_SAMPLES * samples.len() as u32 {
            samples.extend(sample(child.id()));
        }
        sleep(Duration::from_millis(20));
    }
    samples
}

/// The most of each, for every ten minutes.
pub fn table(samples: &[Footprint]) {
    head(&["Up to minute", "The runner's MB", "Descriptors", "Processes"]);
    for (samples, number) in samples.chunks((600 / BETWEEN_SAMPLES.as_secs()) as usize).zip(1..) {
        let [memory, descriptors, processes] =
            [0, 1, 2].map(|index| samples.iter().map(|sample| sample[index]).max().unwrap());
        row(&[&(10 * number), &memory, &descriptors, &processes]);
    }
}

fn sample(process: u32) -> Option<Footprint> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let memory = status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next())?;
    let descriptors = fs::read_dir(format!("/proc/{process}/fd")).ok()?.count();
    Some([memory.parse::<usize>().ok()? / 1000, descriptors, descendants(process, &parents())])
}

/// Each process with its parent.
fn parents() -> Vec<(u32, u32)> {
    let of = |entry: fs::DirEntry| {
        let facts = fs::read_to_string(entry.path().join("stat")).ok()?;
        let parent = facts.rsplit_once(')')?.1.split_whitespace().nth(1)?.parse().ok()?;
        Some((entry.file_name().to_str()?.parse().ok()?, parent))
    };
    fs::read_dir("/proc").unwrap().flatten().filter_map(of).collect()
}

fn descendants(process: u32, parents: &[(u32, u32)]) -> usize {
    parents.iter().filter(|(_, parent)| *parent == process).map(|(child, _)| 1 + descendants(*child, parents)).sum()
}
