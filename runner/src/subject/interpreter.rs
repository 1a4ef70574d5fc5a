//! What a program needs from elsewhere on this machine in order to start.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use walkdir::WalkDir;

use super::file_name;
use crate::sandbox::{self, View, normalize};

const VERSION_MANAGERS: &[&str] = &["pyenv", "nodenv", "rbenv", "jenv", "asdf", "mise"];
const ENVIRONMENT_FILE: &str = "pyvenv.cfg";
/// It is found as deep as `backend/.venv`.
const DEEPEST_ENVIRONMENT: usize = 2;
const MAX_LINKS: usize = 40;
const LONGEST_FIRST_LINE: u64 = 256;

/// Looks on `PATH`. A version manager's shim gives way to the program that it would start in `folder`.
pub(super) fn find_on_path(name: &str, folder: Option<&Path>) -> Option<PathBuf> {
    let program = std::path::absolute(which::which(name).ok()?).ok()?;
    Some(behind_shim(&program, name, folder.unwrap_or(Path::new("."))).unwrap_or(program))
}

fn behind_shim(shim: &Path, name: &str, folder: &Path) -> Option<PathBuf> {
    let root = shim.parent().filter(|shims| shims.ends_with("shims"))?.parent()?;
    let manager = VERSION_MANAGERS.iter().find(|manager| file_name(root).trim_start_matches('.') == **manager)?;
    let manager = which::which(root.join("bin").join(manager)).or_else(|_| which::which(manager)).ok()?;
    let answer = Command::new(manager).args(["which", name]).current_dir(folder).stdin(Stdio::null()).output().ok()?;
    let program = PathBuf::from(String::from_utf8(answer.stdout).ok()?.trim());
    (program.is_absolute() && program.is_file()).then_some(program)
}

/// The program that a script's first line names: a path, or a name that `env` looks for.
pub(super) fn of_script(script: &Path) -> Option<String> {
    let mut line = String::new();
    let file = File::open(script.is_file().then_some(script)?).ok()?;
    BufReader::new(file.take(LONGEST_FIRST_LINE)).read_line(&mut line).ok()?;
    let mut words = line.strip_prefix("#!")?.split_whitespace();
    let interpreter = words.find(|word| !word.ends_with("/env") && !word.starts_with('-') && !word.contains('='))?;
    // A copied environment's scripts name the original, so both sides would run the same packages.
    environment_of(Path::new(interpreter)).is_none().then(|| interpreter.to_owned())
}

/// Shows each installation that the program's links lead through, and the Python of its virtual environment.
pub(super) fn show_links(program: &Path, view: &mut View) {
    let pythons = links(program).filter_map(|link| environment_of(&link)).flat_map(|folder| pythons(&folder));
    for program in pythons.chain(links(program).skip(1)).filter(|program| !sandbox::is_system(program)) {
        view.show_tool(&program);
    }
}

/// Makes the Python virtual environments in an installed tree work.
pub(super) fn show_environments(tree: &Path, view: &mut View) {
    let inside = WalkDir::new(tree).max_depth(DEEPEST_ENVIRONMENT).into_iter().flatten();
    for environment in inside.filter(|entry| entry.path().join(ENVIRONMENT_FILE).is_file()) {
        // Their scripts and editable packages know the tree by its real path.
        view.show(tree);
        view.show(environment.path());
        show_links(&environment.path().join("bin/python"), view);
    }
}

fn environment_of(program: &Path) -> Option<PathBuf> {
    let folder = program.ancestors().nth(2).filter(|folder| folder.is_absolute())?;
    folder.join(ENVIRONMENT_FILE).is_file().then(|| folder.to_owned())
}

/// The environment's interpreter may be a copy, which still needs the installation that it came from.
fn pythons(environment: &Path) -> Vec<PathBuf> {
    let settings = fs::read_to_string(environment.join(ENVIRONMENT_FILE)).unwrap_or_default();
    let home = settings.lines().find_map(|line| line.strip_prefix("home = "));
    let base = home.map(|home| Path::new(home.trim()).join("python3"));
    links(&environment.join("bin/python")).skip(1).chain(base).collect()
}

/// The path itself, then each that its links lead to.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let next = |link: &PathBuf| Some(normalize(&link.parent()?.join(fs::read_link(link).ok()?)));
    std::iter::successors(Some(path.to_owned()), next).take(MAX_LINKS)
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    fn write(root: &Path, name: &str, content: &str) -> PathBuf {
        let path = root.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        path
    }

    #[test]
    fn environment_brings_its_python() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        let python = write(&root, "pythons/3.13/bin/python3", "");
        write(&root, "pythons/3.12/bin/python3", "");
        write(&root, "app/.venv/pyvenv.cfg", "");
        let script = write(&root, "app/.venv/bin/flask", &format!("#!{}/app/.venv/bin/python", root.display()));
        symlink(python, root.join("app/.venv/bin/python")).unwrap();
        let mut view = View::default();
        show_environments(&root.join("app"), &mut view);
        assert_eq!(view.targets(), [root.join("app"), root.join("pythons/3.13")]);
        assert_eq!(of_script(&script), None);
    }

    #[test]
    fn first_line_names_the_interpreter() {
        let folder = tempfile::tempdir().unwrap();
        let named = |line| of_script(&write(folder.path(), "script", line));
        assert_eq!(named("#!/usr/bin/env -S A=1 node --no-warnings\n").as_deref(), Some("node"));
        assert_eq!(named("#! /bin/sh -e\r\n").as_deref(), Some("/bin/sh"));
        assert_eq!(named("echo"), None);
    }

    #[test]
    fn shim_gives_way_to_the_chosen_version() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        let real = write(&root, "app/python3", "");
        let shim = write(&root, ".pyenv/shims/python3", "");
        // A script that was just written may still be open in another test's child, and so cannot be run.
        write(&root, "app/which", "echo \"$PWD/$1\"");
        fs::create_dir(root.join(".pyenv/bin")).unwrap();
        symlink("/bin/sh", root.join(".pyenv/bin/pyenv")).unwrap();
        assert_eq!(behind_shim(&shim, "python3", &root.join("app")), Some(real));
    }
}
