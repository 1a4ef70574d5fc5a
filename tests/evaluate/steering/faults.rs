//! Makes one changed function fail as soon as it is called.

use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use patchwalk_changes::{Entry, Host, Target};
use patchwalk_core::patch::Changes;
use patchwalk_core::state::Pair;
use walkdir::WalkDir;

use crate::lab::{HERE, Lab, digest, once, output_of};
use crate::seeding::ASM;

/// The x86 instruction `ud2`.
const ILLEGAL_INSTRUCTION: [u8; 2] = [0x0f, 0x0b];

pub struct Patch {
    pub before: PathBuf,
    pub after: PathBuf,
    changes: Changes,
    targets: Vec<Target>,
}

impl Patch {
    /// A Java application with no update is compared with a copy in which some methods do the same in another way. That
    /// only shows which of them run: a fault is then the whole patch.
    pub fn of(lab: &Lab, folder: &Path) -> Self {
        let real = Self::between(folder.join("before"), folder.join("after"));
        if !real.changes.functions.is_empty() {
            return real;
        }
        let name = digest(folder.as_os_str().as_encoded_bytes());
        let touched = copy(lab, &name, &real.after, |copy| {
            let is_a_jar = |path: &PathBuf| path.extension().is_some_and(|extension| extension == "jar");
            let jars = fs::read_dir(copy).unwrap().map(|entry| entry.unwrap().path()).filter(is_a_jar);
            jars.for_each(|jar| drop(output_of(&mut java(&jar))));
        });
        Self::between(touched, real.after)
    }

    fn between(before: PathBuf, after: PathBuf) -> Self {
        let host = Host { is_stopped: &|| false, names_a_secret: |_| false };
        let (changes, targets) = patchwalk_changes::compare(&Pair::new(files(&before), files(&after)), &host);
        Self { before, after, changes, targets }
    }

    /// A suspect is known by its name, so that must be no other function's.
    pub fn has_one(&self, name: &str) -> bool {
        self.changes.functions.iter().filter(|function| function.name == name).count() == 1
    }

    /// A copy of the new version.
    pub fn with_a_fault(&self, lab: &Lab, name: &str, function: &str) -> PathBuf {
        copy(lab, name, &self.after, |copy| {
            for target in &self.targets {
                let file = copy.join(target.stored_at.strip_prefix(&self.after).unwrap());
                let own = target.entries.iter().filter(|(id, _)| self.changes.function(*id).unwrap().name == function);
                own.for_each(|(_, entry)| seed(&file, entry));
            }
        })
    }
}

fn files(folder: &Path) -> Vec<patchwalk_changes::File> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|entry| entry.file_name() != "__pycache__").map(Result::unwrap);
    let file = |entry: walkdir::DirEntry| {
        let path = entry.path().strip_prefix(folder).unwrap().display().to_string();
        patchwalk_changes::File {
            seen_at: Path::new("/").join(&path),
            path,
            package: None,
            stored_at: entry.into_path(),
        }
    };
    entries.filter(|entry| entry.file_type().is_file()).map(file).collect()
}

fn copy(lab: &Lab, name: &str, original: &Path, change: impl FnOnce(&Path)) -> PathBuf {
    let folder = once(lab.cache.join("steering").join(name), |folder| {
        output_of(Command::new("cp").arg("-a").arg(original).arg(folder.join("copy")));
        change(&folder.join("copy"));
    });
    folder.join("copy")
}

fn seed(file: &Path, entry: &Entry) {
    let script = |program: &str, name: &str, numbers: &[u32]| {
        let numbers = numbers.iter().map(u32::to_string);
        output_of(Command::new(program).arg(format!("{HERE}/mutators/{name}")).arg(file).args(numbers));
    };
    match entry {
        Entry::Script { span, .. } => script("node", "thrower.mjs", &[span.end]),
        Entry::Code { first_line, .. } => script("python3", "thrower.py", &[*first_line]),
        Entry::Method { class, name, descriptor } => drop(output_of(java(file).args([class, name, descriptor]))),
        Entry::Instruction { file_offset } => {
            File::options().write(true).open(file).unwrap().write_all_at(&ILLEGAL_INSTRUCTION, *file_offset).unwrap();
        }
    }
}

fn java(jar: &Path) -> Command {
    let mut command = Command::new("java");
    command.args(["-cp", ASM, &format!("{HERE}/mutators/Thrower.java")]).arg(jar);
    command
}
