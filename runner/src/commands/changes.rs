//! `changes`: what a patch changes, with nothing started.

use anyhow::{Result, bail};
use patchwalk_core::patch::{Changes, Fate, Unguided};
use patchwalk_core::state::words::{count, quote};
use serde_json::json;

use super::recipe::Given;
use crate::cli::Launch;
use crate::failure::Failure;
use crate::subject;

const TEXTS_SHOWN: usize = 5;

pub(super) fn run(given: &Given, mut launch: Launch, as_json: bool) -> Result<String> {
    let takes_a_command = match given {
        Given::Names(names) => names.iter().any(|name| subject::takes_a_command(name)),
        Given::Patched(name, _) => subject::takes_a_command(name),
        _ => false,
    };
    // Nothing is started, so nobody need say how.
    launch.run = launch.run.or(takes_a_command.then(|| "true".to_owned()));
    let changes = subject::compare(&mut given.prepare(&launch)?, str::to_owned)?;
    if changes.unguided == Some(Unguided::NoFiles) {
        let help = "give two folders of pages, or two programs; a live site and a baseline have no files";
        bail!(Failure::new("the two versions' files cannot be compared", help));
    }
    Ok(if as_json { format!("{:#}", to_json(&changes)) } else { to_text(&changes) })
}

fn to_json(changes: &Changes) -> serde_json::Value {
    let functions = changes.functions.iter().map(|function| {
        let file = &changes.files[function.file.0 as usize].path;
        json!({"file": file, "name": function.name, "new": function.is_new, "leads": function.leads})
    });
    let unmeasured = changes.files.iter().filter(|file| file.is_unmeasured).map(|file| &file.path);
    json!({
        "changes": Vec::from_iter(functions),
        "unmeasured": Vec::from_iter(unmeasured),
        "files": changes.files,
        "unguided": changes.unguided,
    })
}

fn to_text(changes: &Changes) -> String {
    let (mut lines, mut functions) = (Vec::new(), changes.functions.iter().peekable());
    for (index, file) in changes.files.iter().enumerate() {
        let fate = match file.fate {
            Fate::Added => "added",
            Fate::Changed => "changed",
            Fate::Removed => "removed",
        };
        let package = file.package.as_ref().map(|package| format!(" ({package})")).unwrap_or_default();
        let remark = if file.is_unmeasured { ", whose functions cannot be told" } else { "" };
        lines.push(format!("{fate} {}{package}{remark}", file.path));
        while let Some(function) = functions.next_if(|function| function.file.0 as usize == index) {
            lines.push(format!("  {:8} {}", if function.is_new { "new" } else { "changed" }, function.name));
        }
        lines.extend(file.texts.iter().take(TEXTS_SHOWN).map(|text| format!("  {:8} {}", "text", quote(text))));
    }
    let files = count(changes.files.len(), "file");
    let all: usize = changes.files.iter().map(|file| file.all_functions).sum();
    lines.push(match changes.unguided {
        _ if changes.files.is_empty() => "No file differs.".to_owned(),
        Some(_) => format!("The patch changes {files}, and too many of their functions to follow, as a major release or a new compiler would."),
        None => {
            format!("The patch changes {files}, and {} of their {}.", changes.functions.len(), count(all, "function"))
        }
    });
    lines.join("\n")
}
