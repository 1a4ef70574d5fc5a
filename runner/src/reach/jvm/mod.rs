//! Gets the agent that marks changed methods into an application's JVMs, with the list of what it is to mark.

use std::path::Path;
use std::{fs, io};

use patchwalk_changes::{Entry, Target};
use patchwalk_core::patch::Language;

use super::marks::{self, Mark, Slots};
use crate::sandbox::INSTRUMENTS;

const ARCHIVES: [&str; 3] = ["jar", "war", "ear"];

/// Whether it has changed methods, or is in an archive that only a JVM would read.
pub(super) fn is_concerned(target: &Target) -> bool {
    let is_in_a_jar = target.seen_at.extension().is_some_and(|own| ARCHIVES.iter().any(|known| own == *known));
    matches!(target.entries.first(), Some((_, Entry::Method { .. }))) || (is_in_a_jar && target.member.is_some())
}

/// Gives the option that makes a JVM load it. `Plan.java` describes the list.
pub(super) fn install(targets: &[Target], slots: &mut Slots, folder: &Path) -> io::Result<String> {
    let mut lines = vec![format!("{}\t{}", marks::PATH, slots.add(Mark::Ready(Language::Jvm)))];
    for target in targets.iter().filter(|target| is_concerned(target)) {
        let outer = target.seen_at.to_string_lossy();
        let member = target.member.as_deref().unwrap_or_default();
        let (archive, member) = member.rsplit_once("!/").unwrap_or((&outer, member));
        let archive = archive.rsplit('/').next().unwrap_or_default();
        let (read, unprobed) = (slots.add(Mark::Read(target.file)), slots.add(Mark::Unprobed(target.file)));
        lines.push(format!("file\t{archive}\t{member}\t{read}\t{unprobed}"));
        for (function, entry) in &target.entries {
            if let Entry::Method { class, name, descriptor } = entry {
                lines.push(format!("method\t{class}\t{name}{descriptor}\t{}", slots.add(Mark::Ran(*function))));
            }
        }
    }
    fs::write(folder.join("marks.jar"), include_bytes!("marks.jar"))?;
    fs::write(folder.join("jvm.tsv"), lines.join("\n"))?;
    Ok(format!("-javaagent:{INSTRUMENTS}/marks.jar={INSTRUMENTS}/jvm.tsv"))
}
