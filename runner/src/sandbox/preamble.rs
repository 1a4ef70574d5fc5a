//! What the application's shell does before its command: it takes the user's variables, the old data and the migration.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::root::{ENTRANCE, quoted};
use super::{CHANNEL, View};

const VARIABLES: &str = "variables";

/// Writes its files into the folder that the sandbox sees as its channel, and gives its lines.
pub(super) fn install(view: &View, channel: &Path) -> Result<String> {
    // The sandbox's own programs could not start with a root's folders.
    let is_for_the_root = |name: &str| {
        view.root.is_some() && (["PATH", "HOME"].contains(&name) || name.starts_with("LD_") || !is_a_variable(name))
    };
    let (inner, outer): (Vec<_>, Vec<_>) = view.variables.iter().partition(|(name, _)| is_for_the_root(name));
    if let Some(root) = &view.root {
        fs::write(channel.join(ENTRANCE), root.entrance(inner.into_iter())?)?;
    }
    if !view.variables.is_empty() {
        fs::write(channel.join(VARIABLES), String::from_iter(outer.iter().map(|(name, value)| export(name, value))))?;
    }
    let mut lines = String::new();
    if let Some((_, commands)) = &view.inheritance {
        fs::write(channel.join("inherit"), commands)?;
        lines += &format!("/bin/sh -e {CHANNEL}/inherit || exit\n");
    }
    if let Some(command) = &view.migration {
        fs::write(channel.join("migrate"), script(view, command))?;
        let complaint = r#"echo "(the migration ended with status $status)"; exit "$status""#;
        lines += &format!("/bin/sh {CHANNEL}/migrate || {{ status=$?; {complaint}; }}\n");
    }
    Ok(lines + &taking_variables(view))
}

/// A script that runs a command of the user's where the application runs, and with its variables.
pub(super) fn script(view: &View, command: &str) -> String {
    taking_variables(view) + &view.root.as_ref().map_or_else(|| command.to_owned(), |root| root.command(command))
}

/// Whether a shell can have a variable of this name.
pub(crate) fn is_a_variable(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

fn taking_variables(view: &View) -> String {
    if view.variables.is_empty() { String::new() } else { format!(". {CHANNEL}/{VARIABLES}\n") }
}

/// The recorders, the sandbox's tools and Java's agent must stay.
fn export(name: &str, value: &str) -> String {
    let value = quoted(value);
    match name {
        "PATH" => format!("export PATH={CHANNEL}/bin:{value}:\"$PATH\"\n"),
        "JAVA_TOOL_OPTIONS" => format!("export {name}={value}\"${{{name}:+ ${name}}}\"\n"),
        _ => format!("export {name}={value}\n"),
    }
}
