//! Draws mutants from the code that an application's GUI executes.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Once;

use fastrand::Rng;

use crate::applications::{Application, Source};
use crate::lab::{HERE, Lab, digest, in_parallel, once, output_of};

/// In the second paper's order.
pub const FAULT_CLASSES: [&str; 12] = [
    "Relational operator",
    "Inverted condition",
    "Arithmetic operator",
    "Logical operator",
    "Boolean value",
    "Similar method",
    "Other attribute",
    "Bit operator",
    "Other variable",
    "Integer value",
    "Swapped parameters",
    "String value",
];
pub const ASM: &str = "/usr/share/java/asm-all.jar";
/// For each application and seed. Java refuses a few.
const SITES_DRAWN: usize = 69;
const REFUSED_BY_JAVA: i32 = 3;

pub struct Mutant {
    pub application: Application,
    pub site: usize,
    /// An index of `FAULT_CLASSES`.
    pub class: usize,
    pub words: String,
    /// The original, and this.
    pub subjects: [PathBuf; 2],
}

impl Mutant {
    pub fn name(&self) -> String {
        format!("{}/{}", self.application.name, self.site)
    }
}

#[derive(Clone, Copy)]
struct Site<'a> {
    number: usize,
    class: usize,
    line: &'a str,
    fault: &'a str,
}

/// No site is drawn that a lower seed has had.
pub fn draw(lab: &Lab, application: Application) -> Vec<Mutant> {
    let traced = once(lab.cache.join("mutants").join(application.name).join("traced"), |folder| {
        fs::write(folder.join("sites.tsv"), output_of(&mut mutator(lab, application, folder, "trace"))).unwrap();
    });
    let (listing, mut unused) =
        (fs::read_to_string(traced.join("sites.tsv")).unwrap(), executed(lab, application, &traced));
    let sites = Vec::from_iter(listing.lines().enumerate().map(|(number, row)| {
        let cells = Vec::from_iter(row.splitn(3, '\t'));
        Site { number, class: cells[0].parse::<usize>().unwrap() - 1, line: cells[1], fault: cells[2] }
    }));
    eprintln!("{}: the GUI executes {} of {} sites", application.name, unused.len(), sites.len());
    let mut drawn = Vec::new();
    for seed in 1..=lab.seed {
        drawn = in_turns(unused.iter().map(|number| sites[*number]).collect(), seed);
        unused.retain(|number| drawn.iter().all(|site| site.number != *number));
    }
    drawn.truncate(lab.each.unwrap_or(SITES_DRAWN));
    let mutants = in_parallel(&drawn, |site| {
        let subjects = [application.fetch(lab), seeded(lab, application, &[site.number])?];
        let words = format!("{}: {}", site.line, site.fault);
        Some(Mutant { application, site: site.number, class: site.class, words, subjects })
    });
    mutants.into_iter().flatten().collect()
}

/// The classes take turns, so that each has its share for as long as it has sites. No two are in one line.
fn in_turns(mut sites: Vec<Site<'_>>, seed: u64) -> Vec<Site<'_>> {
    Rng::with_seed(seed).shuffle(&mut sites);
    let (mut turns, mut lines) = ([0; FAULT_CLASSES.len()], BTreeSet::new());
    sites.sort_by_cached_key(|site| {
        turns[site.class] += 1;
        (turns[site.class], site.class)
    });
    sites.into_iter().filter(|site| lines.insert(site.line)).take(SITES_DRAWN).collect()
}

/// A copy of the application with the faults of all these sites, unless Java would refuse it.
pub fn seeded(lab: &Lab, application: Application, sites: &[usize]) -> Option<PathBuf> {
    let order = Vec::from_iter(sites.iter().map(usize::to_string)).join("+");
    let folder = once(lab.cache.join("mutants").join(application.name).join(digest(&order)), |folder| {
        let status = mutator(lab, application, folder, &order).status().unwrap();
        if status.code() == Some(REFUSED_BY_JAVA) {
            fs::remove_file(copy_in(folder, lab, application)).unwrap();
        } else {
            assert!(status.success(), "sites {order} of {}", application.name);
        }
    });
    Some(copy_in(&folder, lab, application)).filter(|copy| copy.exists())
}

fn copy_in(folder: &Path, lab: &Lab, application: Application) -> PathBuf {
    folder.join(application.fetch(lab).file_name().unwrap())
}

/// Copies the application into `folder`, and gives the command that changes the copy.
fn mutator(lab: &Lab, application: Application, folder: &Path, order: &str) -> Command {
    let copy = copy_in(folder, lab, application);
    output_of(Command::new("cp").arg("-r").arg(application.fetch(lab)).arg(&copy));
    let is_web = matches!(application.source, Source::Npm(..));
    let mut command = Command::new(if is_web { "node" } else { "java" });
    if is_web {
        command.arg(format!("{HERE}/mutators/mutator.mjs")).arg(copy.join("js"));
    } else {
        static COMPILED: Once = Once::new();
        let classes = lab.cache.join("mutator");
        let sources = ["Mutator", "Faults", "Hits"].map(|name| format!("{HERE}/mutators/{name}.java"));
        COMPILED
            .call_once(|| drop(output_of(Command::new("javac").args(["-cp", ASM, "-d"]).arg(&classes).args(sources))));
        command.args(["-XX:TieredStopAtLevel=1", "-cp", &format!("{ASM}:{}", classes.display()), "Mutator"]).arg(copy);
    }
    command.arg(order);
    command
}

/// The sites that ran in a run of the traced copy. They are kept, so that every build is given the same mutants.
fn executed(lab: &Lab, application: Application, traced: &Path) -> BTreeSet<usize> {
    let folder = once(traced.join("executed"), |folder| {
        let copy = copy_in(traced, lab, application);
        let (name, budget) = (format!("{}/traced", application.name), ["--budget", "1m"]);
        let run = if copy.is_dir() {
            lab.check(&name, [&copy, &copy], &budget)
        } else {
            // Only a baseline keeps what a probe prints when it differs from nothing.
            lab.run(&name, &budget, |command| command.arg("record").arg(&copy).args(["--probe", "cat ~/.hits"]))
                .unwrap()
        };
        let bundle = run.bundle();
        let steps = bundle.traces().iter().flat_map(|trace| &trace.steps);
        let incidents = steps.flat_map(|step| &step.states.before.incidents);
        let sites =
            BTreeSet::from_iter(incidents.filter_map(|it| it.message.trim().strip_prefix("hits")).flat_map(bits));
        assert!(!sites.is_empty(), "no code of {} was seen to run", application.name);
        fs::write(folder.join("sites.json"), serde_json::to_vec(&sites).unwrap()).unwrap();
    });
    serde_json::from_slice(&fs::read(folder.join("sites.json")).unwrap()).unwrap()
}

fn bits(hex: &str) -> impl Iterator<Item = usize> {
    (0..hex.len() / 2 * 8).filter(|bit| u8::from_str_radix(&hex[bit / 8 * 2..][..2], 16).unwrap() >> (bit % 8) & 1 == 1)
}
