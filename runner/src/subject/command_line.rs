//! A command line, shown the files and programs that it names.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::{
    Installed, Program, Release, file_name, has_extension, interpreter, is_archive, jar, java, list, missing_file,
    shell,
};
use crate::failure::Failure;
use crate::sandbox::{self, View, normalize};

const HOME_PREFIXES: &[&str] = &["~/", "$HOME/", "${HOME}/"];
const WILDCARDS: &[char] = &['*', '?', '['];

pub(super) fn prepare(line: &str, is_server: bool) -> Result<Installed> {
    let view = view_of(line, &std::env::current_dir()?, is_server)?;
    let label = match sandbox::home().filter(|home| home.parent().is_some()) {
        Some(home) => line.replace(&format!("{}/", home.display()), "~/"),
        None => line.to_owned(),
    };
    Ok(Installed {
        label,
        program: Program { command: line.to_owned(), view },
        release: Release::default(),
        remark: None,
        unpacked: None,
    })
}

/// Shows what a `--run` command names outside the application, where its relative paths do not lead.
pub(super) fn show_outside_paths(run: &str, tree: Option<&Path>, is_server: bool, view: &mut View) -> Result<()> {
    if let Some(tree) = tree {
        interpreter::show_environments(tree, view);
    }
    Scan { tree, ..Scan::new(view, None, is_server) }.line(run)
}

/// The files and folders beyond the system that a command line asks to be shown. Relative paths start at `folder`.
pub(crate) fn shown_to(line: &str, folder: Option<&Path>) -> Vec<PathBuf> {
    let (mut view, folder) = (View::default(), folder.and_then(|folder| folder.canonicalize().ok()));
    let mut scan = Scan { strict: false, ..Scan::new(&mut view, folder.as_deref(), false) };
    // A line that cannot be scanned to its end is not run either.
    let _ = scan.line(line);
    let is_shown =
        |path: &PathBuf| !sandbox::is_system(path) && !sandbox::is_runtime(path) && !sandbox::is_too_broad(path);
    scan.named.iter().flat_map(|path| path.canonicalize()).filter(is_shown).collect()
}

/// The files of the programs that a command line starts.
pub(super) fn programs(line: &str) -> Vec<PathBuf> {
    let (mut view, folder) = (View::default(), std::env::current_dir().ok());
    let mut scan = Scan { strict: false, ..Scan::new(&mut view, folder.as_deref(), false) };
    let _ = scan.line(line);
    scan.programs
}

fn view_of(line: &str, folder: &Path, is_server: bool) -> Result<View> {
    if line.trim().is_empty() {
        bail!(Failure::new("the application is an empty text", "give a .jar, a .deb, a folder or a command line"));
    }
    let mut view = View::default();
    let mut scan = Scan::new(&mut view, Some(folder), is_server);
    scan.line(line)?;
    // Applications show their working folder, and the user's is nobody's business unless the command needs it.
    view.working_folder = scan.has_relative_path.get().then(|| folder.to_owned());
    Ok(view)
}

struct Scan<'a> {
    view: &'a mut View,
    /// Where relative paths start, if that is on this machine.
    folder: Option<PathBuf>,
    /// Where they start in the sandbox, after a `cd` to a folder under `~`.
    folder_inside: Option<PathBuf>,
    /// The installed tree in which a `--run` command starts.
    tree: Option<&'a Path>,
    /// A server keeps its modules and its database beside its script, so a file brings its folder, as a page does.
    is_server: bool,
    /// Whether what is missing now will be missing when it is needed. An earlier command may still make it.
    strict: bool,
    has_relative_path: Cell<bool>,
    /// What the line itself names, without what that brings along.
    named: Vec<PathBuf>,
    programs: Vec<PathBuf>,
}

impl<'a> Scan<'a> {
    fn new(view: &'a mut View, folder: Option<&Path>, is_server: bool) -> Self {
        Self {
            view,
            folder: folder.map(Path::to_owned),
            folder_inside: None,
            tree: None,
            is_server,
            strict: folder.is_some(),
            has_relative_path: Cell::new(false),
            named: Vec::new(),
            programs: Vec::new(),
        }
    }

    fn line(&mut self, line: &str) -> Result<()> {
        let unbalanced = || Failure::new(format!("a quote is not closed in: {line}"), "check the path or the quoting");
        shell::commands(line).ok_or_else(unbalanced)?.iter().try_for_each(|words| self.command(words))
    }

    fn command(&mut self, words: &[String]) -> Result<()> {
        let program = shell::program_index(words);
        if let Some([cd, folder]) = program.map(|index| &words[index..])
            && cd == "cd"
        {
            self.enter(folder);
            return Ok(());
        }
        for (index, word) in words.iter().enumerate() {
            if Some(index) == program {
                self.program(word, words)?;
            } else if index > 0 && words[index - 1] == "-c" && words[..index].iter().any(|word| word.ends_with("sh")) {
                self.line(word)?;
            } else {
                self.argument(word)?;
            }
        }
        self.strict = false;
        Ok(())
    }

    fn enter(&mut self, name: &str) {
        let place = self.locate(name);
        match &place {
            Some((source, target)) if sandbox::is_common(source) => self.view.entered.push(target.clone()),
            _ => self.show(name),
        }
        (self.folder, self.folder_inside) = place.unzip();
        self.strict &= self.folder.is_some();
    }

    fn program(&mut self, word: &str, words: &[String]) -> Result<()> {
        if word.contains('/') {
            return self.program_by_path(word, words);
        }
        if shell::is_built_in(word) || word.contains(['$', '`']) {
            return Ok(());
        }
        match self.find_on_path(word) {
            Some(program) => {
                self.program_on_path(&program);
                self.show_needs(&program);
                self.programs.push(program);
            }
            None if !self.strict => {}
            None if word == "java" => drop(java::find()?),
            None if is_spaced_archive(words) => bail!(missing_file(&words.join(" "))),
            None if word
                .split(':')
                .nth(1)
                .is_some_and(|port| port.starts_with(|letter: char| letter.is_ascii_digit())) =>
            {
                let help = format!("write http://{word}, or docker://{word} if it is an image");
                bail!(Failure::new(format!("{word} is not a whole URL"), help))
            }
            None => bail!(Failure::new(
                format!("{word} is neither a file here nor a program on PATH"),
                "check the spelling, install it, or give its path",
            )),
        }
        Ok(())
    }

    fn find_on_path(&self, name: &str) -> Option<PathBuf> {
        interpreter::find_on_path(name, self.tree.or(self.folder.as_deref()))
    }

    /// Shows where a program's links lead, and its interpreter.
    fn show_needs(&mut self, program: &Path) {
        interpreter::show_links(program, self.view);
        let Some(found) = interpreter::of_script(program).and_then(|name| self.find_on_path(&name)) else { return };
        if !sandbox::is_system(&found) || found.starts_with("/opt") {
            self.program_on_path(&found);
        }
        interpreter::show_links(&found, self.view);
    }

    fn program_on_path(&mut self, program: &Path) {
        // For --run, the subject's own packages and the chosen Java come first.
        if self.folder.is_some() || !sandbox::is_system(program) {
            self.view.show_program(program);
        }
        let folder = program.parent().filter(|folder| !["/usr/bin", "/bin"].map(Path::new).contains(folder));
        self.view.search_path.extend(folder.map(normalize));
    }

    fn program_by_path(&mut self, word: &str, words: &[String]) -> Result<()> {
        let Some((source, target)) = self.locate(word) else {
            let in_tree = |tree: &Path| {
                Some(normalize(&tree.join(word.trim_start_matches("$APP/")))).filter(|path| path.starts_with(tree))
            };
            if let Some(program) = self.tree.and_then(in_tree) {
                self.show_needs(&program);
            }
            return Ok(());
        };
        if self.strict && !word.contains(WILDCARDS) && which::which(&source).is_err() {
            bail!(if source.exists() {
                let help = "make it executable with chmod +x, or give a .jar, a package or a whole command line";
                Failure::new(format!("{word} is not a program"), help)
            } else if is_spaced_archive(words) {
                missing_file(&words.join(" "))
            } else {
                missing_file(word)
            });
        }
        // An overlay of the installed folder would cover the packages' version of it.
        if self.view.layers.is_empty() || !sandbox::is_system(&source) {
            self.view.show_program_at(&source, &target);
            self.show_needs(&source);
        }
        self.programs.push(source.clone());
        self.named.push(source);
        Ok(())
    }

    fn argument(&mut self, word: &str) -> Result<()> {
        let is_plain = !word.starts_with('-') && !word.contains([':', '=', '<', '>']) && !word.contains(WILDCARDS);
        let is_missing = || self.locate(word).is_some_and(|(source, _)| !source.exists());
        if self.strict && is_plain && is_archive(Path::new(word)) && is_missing() {
            bail!(missing_file(word));
        }
        // A URL's path is not one of this machine's.
        if word.contains("://") && !word.contains("file://") {
            return Ok(());
        }
        let value = word.split_once('=').map(|(_, value)| value);
        let parts = word.split([':', '=', ',']).map(|part| part.trim_start_matches(['@', '<']));
        [word].into_iter().chain(value).chain(parts).for_each(|name| self.show(name));

        // With no class path, Java looks for the main class in the working folder.
        if self.locate(&format!("{}.class", word.replace('.', "/"))).is_some_and(|(class, _)| class.is_file()) {
            let classes = word.split_once('.').map_or("*.class", |(package, _)| package);
            self.show(if self.folder.as_deref().is_some_and(sandbox::is_common) { classes } else { "." });
        }
        Ok(())
    }

    fn show(&mut self, name: &str) {
        let Some((mut source, mut target)) = self.locate(name) else { return };
        while !source.exists() && source.to_string_lossy().contains('*') && !name.starts_with('-') {
            let pattern = file_name(&source);
            source.pop();
            target.pop();
            if sandbox::is_common(&source) {
                let matches = list(&source).unwrap_or_default().into_iter().map(|path| file_name(&path));
                // To Java, which is what gets such a word unexpanded, a lone star means the jars.
                let pattern = if pattern == "*" { "*.jar" } else { &pattern };
                for name in matches.filter(|name| shell::matches(pattern, name)) {
                    self.show_path(source.join(&name), &target.join(&name));
                }
                return;
            }
        }
        self.show_path(source, &target);
    }

    fn show_path(&mut self, source: PathBuf, target: &Path) {
        if !self.view.layers.is_empty() && sandbox::is_system(&source) {
            return;
        }
        self.view.show(&source);
        self.view.show_at(&source, target);
        let has_company = has_extension(&source, "html") || (self.is_server && !has_extension(&source, "jar"));
        if has_company && source.is_file() && sandbox::belongs_to(&source.with_file_name(""), &source) {
            self.view.show_at(&source.with_file_name(""), &target.with_file_name(""));
        }
        if let Some(real) = source.canonicalize().ok().filter(|_| has_extension(&source, "jar")) {
            jar::show_with_class_path(&real, &real, self.view);
            jar::show_with_class_path(&real, target, self.view);
        }
        self.named.push(source);
    }

    /// Where a name leads on this machine and in the sandbox. The two differ under `~`, which is the sandbox's home.
    fn locate(&self, name: &str) -> Option<(PathBuf, PathBuf)> {
        if let Some(rest) = HOME_PREFIXES.iter().find_map(|prefix| name.strip_prefix(prefix)) {
            return Some((normalize(&sandbox::home()?.join(rest)), normalize(&Path::new(sandbox::HOME).join(rest))));
        }
        let name = ["$PWD/", "${PWD}/"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name);
        let path = if name.starts_with('/') { name.into() } else { self.folder.as_ref()?.join(name) };
        if !name.is_empty() && !name.starts_with('/') && (path.exists() || name.contains(WILDCARDS)) {
            self.has_relative_path.set(true);
        }
        let is_literal = !name.is_empty() && (path.exists() || !name.contains(['$', '`']));
        let inside = self.folder_inside.as_ref().map_or_else(|| path.clone(), |folder| folder.join(name));
        is_literal.then(|| (normalize(&path), normalize(&inside)))
    }
}

/// Whether the words look like one mistyped path, such as `My Notes.jar`.
fn is_spaced_archive(words: &[String]) -> bool {
    words.last().is_some_and(|last| is_archive(Path::new(last))) && !words.iter().any(|word| word.starts_with('-'))
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    /// What the line is shown of a folder of samples.
    fn shown(line: &str) -> Result<Vec<String>> {
        shown_to(line, false)
    }

    fn shown_to(line: &str, is_server: bool) -> Result<Vec<String>> {
        let folder = tempfile::tempdir()?;
        let root = folder.path().canonicalize()?;
        for file in ["a.jar", "lib/b.jar", "my docs/c.txt", "conf/d.ini", "tool/bin/start", "private.txt"] {
            fs::create_dir_all(root.join(file).parent().unwrap())?;
            fs::write(root.join(file), "")?;
        }
        fs::set_permissions(root.join("tool/bin/start"), fs::Permissions::from_mode(0o755))?;
        let targets = view_of(line, &root, is_server)?.targets();
        Ok(targets.iter().map(|target| target.strip_prefix(&root).unwrap_or(target).display().to_string()).collect())
    }

    #[test]
    fn class_paths_wildcards_and_properties() {
        let shown = shown("echo -cp 'a.jar:lib/*' -Dconf=conf/d.ini Main 'my docs/c.txt'").unwrap();
        assert_eq!(shown, ["a.jar", "conf/d.ini", "lib", "my docs/c.txt"]);
    }

    #[test]
    fn program_brings_its_installation() {
        assert_eq!(shown("A=1 exec tool/bin/start").unwrap(), ["tool"]);
    }

    #[test]
    fn servers_file_brings_its_folder() {
        assert_eq!(shown_to("echo conf/d.ini a.jar", true).unwrap(), ["a.jar", "conf"]);
    }

    #[test]
    fn paths_follow_cd_and_inner_shells() {
        assert_eq!(shown("cd lib && echo b.jar ../a.jar").unwrap(), ["a.jar", "lib"]);
        assert_eq!(shown("/bin/sh -c 'echo conf/d.ini'").unwrap(), ["conf/d.ini"]);
    }

    #[test]
    fn home_and_shared_folders_stay_hidden() {
        assert!(shown("echo ~/ $HOME/. / /home /tmp /run /proc/1 '/*'").unwrap().is_empty());
    }

    #[test]
    fn plainly_missing_things_fail_at_once() {
        for line in ["./nope", "echo -jar missing.jar", "no-such-program-here", "./private.txt", "echo 'open", " "] {
            assert!(shown(line).unwrap_err().is::<Failure>(), "{line}");
        }
    }

    #[test]
    fn earlier_command_may_make_a_file() {
        assert!(shown("echo; ./made-later new.jar").is_ok());
    }
}
