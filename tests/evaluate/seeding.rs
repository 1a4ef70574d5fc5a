//! Draws mutants from the code that an application's GUI executes.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use fastrand::Rng;

use crate::applications::{Application, Source};
use crate::lab::{HERE, Lab, once, output_of};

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
const ASM: &str = "/usr/share/java/asm-all.jar";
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

/// The classes take turns, so that each has its share for as long as it has sites. A smaller draw begins a larger one.
pub fn draw(lab: &Lab, application: Application, count: usize) -> Vec<Mutant> {
    let traced = once(lab.cache.join("mutants").join(application.name).join("traced"), |folder| {
        fs::write(folder.join("sites.tsv"), output_of(&mut mutator(lab, application, folder, "trace"))).unwrap();
    });
    let (listing, executed) =
        (fs::read_to_string(traced.join("sites.tsv")).unwrap(), executed(lab, application, &traced));
    let mut sites = Vec::from_iter(listing.lines().enumerate().filter(|(site, _)| executed.contains(site)));
    println!("{}: the GUI executes {} of {} sites", application.name, sites.len(), listing.lines().count());
    Rng::with_seed(lab.seed).shuffle(&mut sites);
    let mut turns = [0; FAULT_CLASSES.len()];
    let mut sites = Vec::from_iter(sites.into_iter().map(|(site, line)| {
        let (class, words) = line.split_once('\t').unwrap();
        let class = class.parse::<usize>().unwrap() - 1;
        turns[class] += 1;
        (turns[class], class, site, words.replace('\t', ": "))
    }));
    sites.sort();
    let mutants = sites.into_iter().filter_map(|(_, class, site, words)| {
        let subjects = [application.fetch(lab), seeded(lab, application, site)?];
        Some(Mutant { application, site, class, words, subjects })
    });
    mutants.take(count).collect()
}

fn seeded(lab: &Lab, application: Application, site: usize) -> Option<PathBuf> {
    let folder = once(lab.cache.join("mutants").join(application.name).join(site.to_string()), |folder| {
        let status = mutator(lab, application, folder, &site.to_string()).status().unwrap();
        if status.code() == Some(REFUSED_BY_JAVA) {
            fs::remove_file(copy_in(folder, lab, application)).unwrap();
        } else {
            assert!(status.success(), "site {site} of {}", application.name);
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
        let classes = once(lab.cache.join("mutator"), |folder| {
            let sources = ["Mutator", "Faults", "Hits"].map(|name| format!("{HERE}/mutators/{name}.java"));
            output_of(Command::new("javac").args(["-cp", ASM, "-d"]).arg(folder).args(sources));
        });
        command.args(["-XX:TieredStopAtLevel=1", "-cp", &format!("{ASM}:{}", classes.display()), "Mutator"]).arg(copy);
    }
    command.arg(order);
    command
}

/// The sites that ran in a check of the traced copy. They are kept, so that every build is given the same mutants.
fn executed(lab: &Lab, application: Application, traced: &Path) -> BTreeSet<usize> {
    let folder = once(traced.join("executed"), |folder| {
        let copy = copy_in(traced, lab, application);
        let probe: &[&str] = if copy.is_dir() { &[] } else { &["--probe", "cat ~/.hits"] };
        let options = [&["--budget", "1m"], probe].concat();
        let bundle = lab.check(&format!("{}/traced", application.name), [&copy, &copy], &options).bundle();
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
