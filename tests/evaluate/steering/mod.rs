//! What following the patch is worth, on applications of the corpus.
//! These runs are timed, so they have all cores, one after the other.

mod faults;

use std::collections::BTreeMap;
use std::fs;

use fastrand::Rng;
use patchwalk_core::patch::FunctionId;
use patchwalk_core::{Bundle, Severity};

use crate::lab::{Lab, Run, digest, in_the_corpus};
use crate::table::{head, row, share};
use faults::Patch;

const ARMS: [&[&str]; 2] = [&[], &["--no-steering"]];
const FAULTS: usize = 5;
const LEAST_DEPTH: usize = 3;
const FIRST_SUSPECTS: usize = 3;
/// A run that has not found its fault by then counts as taking so long.
const MOST_SECONDS: u32 = 300;

/// How much of the patch the first minutes of a long run execute.
pub fn reach(lab: &Lab) {
    head(&["Update", "Changed functions", "Ran in 3 minutes", "In 15", "Of those, in 3"]);
    for name in &lab.applications {
        let folder = in_the_corpus(name);
        let run = lab.check_in(&folder, name, ["before", "after"], &["--budget", "15m"]);
        let (all, log) = (run.summary.changes.len(), fs::read(run.folder.join("log")).unwrap());
        let [early, late] = [180.0, f64::MAX].map(|seconds| ran_within(seconds, &String::from_utf8_lossy(&log)));
        row(&[&name, &all, &share(early, all), &share(late, all), &share(early, late)]);
    }
}

fn ran_within(seconds: f64, log: &str) -> usize {
    let count = |line: &str| {
        let (time, rest) = line.trim_start().split_once("s ")?;
        rest.rsplit_once("so_far=")?.1.parse().ok().filter(|_| time.parse().is_ok_and(|time: f64| time <= seconds))
    };
    log.lines().filter_map(count).max().unwrap_or(0)
}

/// How soon a fault in a changed function is found, with steering and without.
pub fn study(lab: &Lab) {
    let (mut times, mut blamed) = ([Vec::new(), Vec::new()], 0);
    head(&["Application", "Function", "Depth", "Seconds", "Without steering", "Rank as a suspect"]);
    for name in &lab.applications {
        let folder = in_the_corpus(name);
        let patch = Patch::of(lab, &folder);
        let surveys = ARMS.map(|steering| {
            let options = [&["--budget", "1m"], steering].concat();
            lab.check_in(&folder, name, [&patch.before, &patch.after], &options)
        });
        // A fault must not be taken for what the update itself breaks.
        let breaks = surveys.iter().flat_map(|run| &run.summary.findings).any(|it| it.severity >= Severity::Broken);
        let least = if breaks { Severity::Crash } else { Severity::Broken };
        for (function, depth) in draw(lab, &surveys, &patch) {
            let own = format!("{name}/{}", digest(&function));
            let faulty = patch.with_a_fault(lab, &own, &function);
            let runs = ARMS.map(|steering| {
                let options = format!("--until-finding={least} --fail-on {least} --budget {MOST_SECONDS}s");
                let options = Vec::from_iter(options.split(' ').chain(steering.iter().copied()));
                lab.check_in(&folder, &own, [folder.join("before"), faulty.clone()], &options)
            });
            let found = runs.each_ref().map(|run| run.summary.findings.iter().find(|it| it.severity >= least));
            let seconds = [0, 1].map(|arm| found[arm].map(|_| runs[arm].summary.seconds));
            let rank = found[0].and_then(|finding| finding.code.iter().position(|name| *name == function));
            blamed += usize::from(rank.is_some_and(|rank| rank < FIRST_SUSPECTS));
            (0..2).for_each(|arm| times[arm].push(seconds[arm].unwrap_or(MOST_SECONDS.into())));
            let [steered, plain] = seconds.map(|time| time.map_or("missed".to_owned(), |time| format!("{time:.0}")));
            let rank = rank.map(|rank| (rank + 1).to_string()).unwrap_or_default();
            row(&[&name, &format!("`{function}`"), &depth, &steered, &plain, &rank]);
        }
    }
    let faults = times[0].len();
    if let [Some(steered), Some(plain)] = times.map(median) {
        println!("\nMedian: {steered:.0} s, and {plain:.0} s without steering; {:.1} times.", plain / steered);
        println!("Among the first {FIRST_SUSPECTS} suspects: {}.", share(blamed, faults));
    }
}

/// The names and depths of changed functions that a run with steering or one without has executed, and none too soon.
fn draw(lab: &Lab, surveys: &[Run], patch: &Patch) -> Vec<(String, usize)> {
    let mut least = BTreeMap::<String, usize>::new();
    for bundle in surveys.iter().map(Run::bundle) {
        for (function, depth) in depths(&bundle) {
            let name = &bundle.about().settings.changes.function(function).unwrap().name;
            least.entry(name.clone()).and_modify(|known| *known = depth.min(*known)).or_insert(depth);
        }
    }
    let is_fit = |(name, depth): &(String, usize)| *depth >= LEAST_DEPTH && patch.has_one(name);
    let mut deep = Vec::from_iter(least.into_iter().filter(is_fit));
    Rng::with_seed(lab.seed).shuffle(&mut deep);
    deep.truncate(lab.each.unwrap_or(FAULTS));
    deep
}

/// For each changed function that ran, the fewest steps from the start to an event that ran it.
fn depths(bundle: &Bundle) -> BTreeMap<FunctionId, usize> {
    let settings = &bundle.about().settings;
    let (evidence, mut depths) = (bundle.evidence_under(settings.clone(), settings.oracle), BTreeMap::new());
    for step in evidence.tours.steps() {
        let depth = step.acts.after.as_ref().map_or(0, |act| 1 + evidence.graphs.after.reaching_path(act.event).len());
        for function in &step.reach.ran {
            depths.entry(*function).and_modify(|known| *known = depth.min(*known)).or_insert(depth);
        }
    }
    depths
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    Some(f64::midpoint(*values.get(values.len() / 2)?, values[(values.len() - 1) / 2]))
}
