//! Asks apt, which needs no root as long as nothing is installed.

use std::path::Path;

use anyhow::Result;

use crate::failure::Failure;
use crate::sandbox;
use crate::subject::progress::Task;
use crate::subject::tool;

pub(super) fn run(program: &str, arguments: &[&str], folder: &Path) -> Result<String> {
    let mut command = tool::command(sandbox::find(program, "apt")?);
    let failure =
        Failure::new(format!("{program} {} failed", arguments[0]), "if its lists are old, run: sudo apt update");
    let is_a_download = arguments[0] == "download" && !arguments.contains(&"--print-uris");
    let mut task = Task::begin(if is_a_download { "downloading the packages" } else { "asking apt" });
    tool::text(command.args(arguments).env("LC_ALL", "C").current_dir(folder), &mut task, failure)
}

/// A package's name without its architecture.
pub(super) fn bare(name: &str) -> &str {
    name.split(':').next().unwrap_or(name)
}
