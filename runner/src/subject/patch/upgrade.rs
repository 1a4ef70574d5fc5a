//! Downloads what apt would upgrade for an application. It installs nothing, and needs no root.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::failure::Failure;
use crate::sandbox::{self, Sandbox};
use crate::subject::packages::dpkg_query;
use crate::subject::{Program, Subject, has_extension, list, shell};

/// Lists the files that its arguments and `$APP` name, with their interpreters and libraries. `ldd` may run what it is
/// given, so this is done in a sandbox.
const NEEDS: &str = r#"
needs() {
    [ -f "$1" ] || return
    echo "$1"; realpath -- "$1"; ldd -- "$1" | grep -o '/[^ ]*'
    for word in $(head -c 200 -- "$1" | sed -n '1s/^#!//p'); do realpath -- "$(command -v -- "$word")"; done
}
{
    for word; do needs "$(command -v -- "$word" || echo "$word")"; done
    [ -z "$APP" ] || find "$APP" -type f \( -perm -u+x -o -name '*.so*' \) | head -n 300 | while read -r file; do needs "$file"; done
    [ -z "$APP" ] || [ -z "$(find "$APP" -name '*.jar' -print -quit)" ] || needs "$(command -v java)"
} >/tmp/needs 2>/dev/null
"#;

/// `named` takes the place of the packages that the application needs.
pub(super) fn download(subject: &mut Subject, named: &[String], folder: &Path) -> Result<Vec<PathBuf>> {
    let (label, help) = (subject.label.clone(), "name them: --upgrade PACKAGE...");
    let wanted = match subject.program() {
        _ if !named.is_empty() => installed(named)?,
        Some(program) => with_dependencies(&owners(program)?)?,
        None => BTreeSet::new(),
    };
    ensure!(
        !wanted.is_empty(),
        Failure::new(format!("{label} uses no installed package that Patchwalk can tell"), help)
    );
    let upgradable = plan(&["dist-upgrade"])?.into_keys().filter(|name| wanted.contains(bare(name)));
    let upgradable = Vec::from_iter(upgradable);
    let subject = if named.is_empty() { format!("{label} and its libraries") } else { named.join(", ") };
    ensure!(
        !upgradable.is_empty(),
        Failure::new(format!("apt has no upgrade for {subject}"), "if its lists are old, run: sudo apt update")
    );

    let arguments = ["install", "--only-upgrade", "--"].into_iter().chain(upgradable.iter().map(String::as_str));
    let versions = Vec::from_iter(
        plan(&Vec::from_iter(arguments))?.into_iter().map(|(name, version)| format!("{name}={version}")),
    );
    eprintln!("Downloading {}", versions.join(" "));
    apt("apt-get", &[&["download", "--"], &Vec::from_iter(versions.iter().map(String::as_str))[..]].concat(), folder)?;
    Ok(list(folder)?.into_iter().filter(|file| has_extension(file, "deb")).collect())
}

fn installed(named: &[String]) -> Result<BTreeSet<String>> {
    let names = named.iter().map(|name| name.trim().to_lowercase());
    names
        .map(|name| {
            let is_installed =
                dpkg_query(&["--show", "--showformat=${db:Status-Status}"], &[&name])?.starts_with("installed");
            ensure!(
                is_installed,
                Failure::new(
                    format!("the package {name} is not installed"),
                    "give the application first, as in: check APP --upgrade PACKAGE"
                )
            );
            Ok(bare(&name).to_owned())
        })
        .collect()
}

/// The packages that have the application's programs and libraries.
fn owners(program: &Program) -> Result<BTreeSet<String>> {
    let words = shell::commands(&program.command).unwrap_or_default().concat();
    let mut view = program.view.clone();
    (view.is_headless, view.hooks, view.probes) = (true, Vec::new(), Vec::new());
    let script = format!("set -- {}\n{NEEDS}", shlex::try_join(words.iter().map(String::as_str))?);
    let (sandbox, _) = Sandbox::run(view, &script, Duration::from_secs(120))?;
    let needs = std::fs::read(sandbox.root().context("the sandbox has gone")?.join("tmp/needs"))?;
    let needs = String::from_utf8_lossy(&needs);
    // dpkg knows a file of a merged /usr by only one of its two names.
    let paths = needs.lines().filter(|path| path.starts_with('/'));
    let paths = BTreeSet::from_iter(
        paths.flat_map(|path| [path.to_owned(), format!("/usr{path}"), path.replacen("/usr/", "/", 1)]),
    );
    let found = if paths.is_empty() {
        String::new()
    } else {
        dpkg_query(&["--search"], &Vec::from_iter(paths.iter().map(String::as_str)))?
    };
    let lines = found.lines().filter(|line| !line.starts_with("diversion ")).filter_map(|line| line.split_once(": /"));
    Ok(lines.flat_map(|(names, _)| names.split(", ")).map(|name| bare(name).to_owned()).collect())
}

fn with_dependencies(packages: &BTreeSet<String>) -> Result<BTreeSet<String>> {
    if packages.is_empty() {
        return Ok(BTreeSet::new());
    }
    let arguments = ["depends", "--recurse", "--installed", "--important", "--"]
        .into_iter()
        .chain(packages.iter().map(String::as_str));
    let tree = apt("apt-cache", &Vec::from_iter(arguments), Path::new("/"))?;
    Ok(tree.lines().filter(|line| !line.starts_with([' ', '<'])).map(|name| bare(name).to_owned()).collect())
}

/// The packages that a command of apt's would install, with their versions.
fn plan(command: &[&str]) -> Result<BTreeMap<String, String>> {
    let simulation = apt("apt-get", &[&["--simulate"], command].concat(), Path::new("/"))?;
    let step = |line: &str| {
        let (name, rest) = line.strip_prefix("Inst ")?.split_once(' ')?;
        Some((name.to_owned(), rest.split_once('(')?.1.split(' ').next()?.to_owned()))
    };
    Ok(simulation.lines().filter_map(step).collect())
}

fn apt(program: &str, arguments: &[&str], folder: &Path) -> Result<String> {
    let mut command = Command::new(sandbox::find(program, "apt")?);
    let failure =
        Failure::new(format!("{program} {} failed", arguments[0]), "if its lists are old, run: sudo apt update");
    failure.unless_it_succeeds(command.args(arguments).env("LC_ALL", "C").current_dir(folder))
}

/// Without its architecture.
fn bare(name: &str) -> &str {
    name.split(':').next().unwrap_or(name)
}
