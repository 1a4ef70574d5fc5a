//! Which of the programs that recorders stand in for are the application itself.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::{APP, file_name, interpreter, shell};
use crate::sandbox::{Program, View, is_mail_or_browser, normalize};

const MAX_SCRIPTS: usize = 16;

/// The names of the program that a command ends with, and of the browsers and mail programs that its scripts start.
pub(super) fn of(Program { command, view }: &Program) -> BTreeSet<String> {
    let mut words = programs_in(command);
    let mut names = BTreeSet::from_iter(words.last().map(|word| file_name(Path::new(word))));
    let mut scripts = BTreeSet::new();
    while let Some(word) = words.pop() {
        let file = locate(&word, view);
        let own = [Path::new(&word)].into_iter().chain(file.as_deref()).map(file_name);
        names.extend(own.filter(|name| is_mail_or_browser(name)));
        let is_new = |script: &PathBuf| scripts.len() < MAX_SCRIPTS && scripts.insert(script.clone());
        if let Some(script) = file.filter(|file| is_a_shell_script(file)).filter(is_new) {
            words.extend(fs::read_to_string(script).unwrap_or_default().lines().flat_map(programs_in));
        }
    }
    names
}

fn programs_in(line: &str) -> Vec<String> {
    let commands = shell::commands(line).filter(|_| !line.trim_start().starts_with('#')).unwrap_or_default();
    let of_one = |words: &Vec<String>| match &words[shell::program_index(words)?..] {
        [shell, option, inner, ..] if shell.ends_with("sh") && option == "-c" => Some(programs_in(inner)),
        [shell, script, ..] if ["sh", "bash"].contains(&shell.as_str()) => Some(vec![format!("./{script}")]),
        rest => Some(rest[..1].to_vec()),
    };
    commands.iter().filter_map(of_one).flatten().collect()
}

/// The file on this machine that the sandbox would run.
fn locate(word: &str, view: &View) -> Option<PathBuf> {
    let places = if word.contains('/') {
        let folder = view.working_folder.as_deref().unwrap_or(Path::new("/"));
        vec![normalize(&folder.join(word.replace("$APP", APP).replace(".//", "/")))]
    } else {
        let folders =
            view.search_path.iter().map(PathBuf::as_path).chain(["/usr/local/bin", "/usr/bin"].map(Path::new));
        folders.map(|folder| folder.join(word)).collect()
    };
    places.iter().find_map(|place| view.sources_of(place).pop()?.canonicalize().ok())
}

fn is_a_shell_script(file: &Path) -> bool {
    interpreter::of_script(file).is_some_and(|interpreter| interpreter.ends_with("sh"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn launcher_keeps_what_it_starts_but_not_what_it_may_open() {
        let folder = tempfile::tempdir().unwrap();
        let script = "#!/bin/sh\n# or; kmail\nBROWSER=opera\nxdg-open help.html || ./start\nexec /x/evolution \"$@\"\n";
        fs::write(folder.path().join("start"), script).unwrap();
        let mut view = View::default();
        view.show_at(folder.path(), Path::new(APP));
        view.working_folder = Some(APP.into());
        for command in ["lpr a; A=1 ./start", "sh -c '$APP/start -x'", "sh start"] {
            let names = of(&Program { command: command.to_owned(), view: view.clone() });
            assert_eq!(Vec::from_iter(names), ["evolution", "start"], "{command}");
        }
    }
}
