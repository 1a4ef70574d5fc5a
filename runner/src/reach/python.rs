//! Gets `sitecustomize.py` into an application's Python, with the list of what it is to mark.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use patchwalk_changes::{Entry, Target};
use patchwalk_core::patch::Language;
use serde_json::json;

use super::marks::{self, Mark, Slots};
use super::places;
use crate::sandbox::{INSTRUMENTS, View};

/// Gives the variable that makes Python load it.
pub(super) fn install(targets: &[Target], view: &View, slots: &mut Slots, folder: &Path) -> io::Result<String> {
    let mut files = BTreeMap::new();
    let is_module = |target: &&Target| {
        let has_code = matches!(target.entries.first(), Some((_, Entry::Code { .. })));
        target.member.is_none() && (has_code || target.seen_at.extension().is_some_and(|end| end == "py"))
    };
    for target in targets.iter().filter(is_module) {
        let functions = target.entries.iter().filter_map(|(function, entry)| match entry {
            Entry::Code { name, first_line } => Some((name, first_line, slots.add(Mark::Ran(*function)))),
            _ => None,
        });
        let functions = Vec::from_iter(functions);
        let (read, unprobed) = (slots.add(Mark::Read(target.file)), slots.add(Mark::Unprobed(target.file)));
        let file = json!({"functions": functions, "read": read, "unprobed": unprobed});
        files.extend(places(target, view).iter().map(|place| (place.to_string_lossy().into_owned(), file.clone())));
    }
    let plan = json!({"marks": marks::PATH, "ready": slots.add(Mark::Ready(Language::Python)), "files": files});
    let folder = folder.join("python");
    fs::create_dir(&folder)?;
    fs::write(folder.join("sitecustomize.py"), include_str!("sitecustomize.py"))?;
    fs::write(folder.join("plan.json"), plan.to_string())?;
    Ok(format!(r#"PYTHONPATH="{INSTRUMENTS}/python${{PYTHONPATH:+:$PYTHONPATH}}""#))
}
