//! The commands that the README and the docs show, as they are written there.

use std::fs;
use std::path::Path;
use std::process::Command;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use crate::support::{PATCHED, Stage, UNPATCHED, output_of};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const PATCHWALK: &str = env!("CARGO_BIN_EXE_patchwalk");
/// A command with one of these needs another's application, a network or a cluster, so it is only parsed here. The
/// tests of its topic run its like.
const NEEDS_THE_OUTSIDE: [&str; 17] = [
    "--upgrade",
    "mousepad",
    "https://",
    "--slurm",
    "/opt/",
    ".deb",
    ".rpm",
    ".AppImage",
    ".flatpak",
    "docker://",
    "manage.py",
    "electron",
    "npm ",
    "--api",
    "--har",
    "--login",
    "notes.Main",
];

fn pages() -> Vec<String> {
    let docs = fs::read_dir(format!("{ROOT}/docs")).unwrap().map(|entry| entry.unwrap().file_name());
    let docs = docs.map(|name| format!("docs/{}", name.display())).filter(|name| name.ends_with(".md"));
    docs.chain(["README.md".to_owned()]).collect()
}

fn text_of(page: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join(page)).unwrap()
}

fn commands_on(page: &str) -> Vec<String> {
    let (mut lines, mut is_shell) = (Vec::new(), false);
    for event in Parser::new(&text_of(page)) {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => is_shell = &*language == "sh",
            Event::End(TagEnd::CodeBlock) => is_shell = false,
            Event::Text(text) if is_shell => lines.extend(text.lines().map(str::to_owned)),
            _ => {}
        }
    }
    lines.into_iter().filter(|line| line.starts_with("patchwalk ") || line.contains("| parallel patchwalk ")).collect()
}

#[test]
fn every_command_has_only_options_that_exist() {
    let commands = Vec::from_iter(pages().iter().flat_map(|page| commands_on(page)));
    assert!(commands.len() > 20, "{commands:?}");
    for command in commands {
        let words = shlex::split(&command[command.find("patchwalk ").unwrap()..].replace("{}", "1")).unwrap();
        // The help is printed only if all before it has been understood.
        output_of(Command::new(PATCHWALK).args(&words[1..]).arg("--help"));
    }
}

#[test]
fn every_link_between_the_pages_leads_somewhere() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    for page in pages() {
        for event in Parser::new(&text_of(&page)) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event else { continue };
            if dest_url.contains("://") {
                continue;
            }
            let (file, wanted) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            let target = if file.is_empty() { page.clone().into() } else { Path::new(&page).with_file_name(file) };
            assert!(Path::new(ROOT).join(&target).exists(), "{page}: {dest_url}");
            let has_anchor = || {
                text_of(target.to_str().unwrap()).lines().any(|line| line.starts_with('#') && anchor(line) == wanted)
            };
            assert!(wanted.is_empty() || has_anchor(), "{page}: {dest_url}");
        }
    }
}

/// The names that the docs use, for small applications of our own, and the outputs of a run that has a finding. Equal
/// versions take one launch to check.
fn stand_ins() -> (Stage, String) {
    let stage = Stage::new();
    for version in ["1.2", "1.3", "1.4", "1.5"] {
        stage.jar(&format!("notes-{version}.jar"), "counter", UNPATCHED);
        stage.jar(&format!("notes-{version}/notes.jar"), "counter", UNPATCHED);
        stage.script(&format!("notes-{version}/notes"), "exec java -jar notes.jar");
    }
    for folder in ["old", "new"] {
        stage.page(folder, "counter", UNPATCHED);
        stage.page(&format!("{folder}/dist"), "counter", UNPATCHED);
        stage.jar(&format!("{folder}/notes.jar"), "counter", UNPATCHED);
        stage.script(&format!("{folder}/bin/notes"), "exec java -jar notes.jar");
    }
    stage.write("NEWS.txt", "Words are counted in a new way.\n");
    stage.write("patchwalk.toml", "coverage = \"event\"\nstart-limit = \"3m\"\nhang-limit = \"2m\"\n");
    stage.jar("faulty.jar", "counter", PATCHED);
    let run = stage.run(&["check", "notes-1.2.jar", "faulty.jar", "--until-finding"]);
    for name in ["report.html", "run.pwalk"] {
        stage.write(name, &run.files[name]);
    }
    let id = run.findings()[0].id.clone();
    (stage, id)
}

#[test]
fn every_command_runs() {
    let (stage, finding) = stand_ins();
    let path = format!("{}:{}", Path::new(PATCHWALK).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let commands = pages().into_iter().flat_map(|page| commands_on(&page));
    for command in commands.filter(|command| !NEEDS_THE_OUTSIDE.iter().any(|sign| command.contains(sign))) {
        fs::create_dir_all(stage.path("patchwalk-out")).unwrap();
        for name in ["report.html", "run.pwalk"] {
            fs::copy(stage.path(name), stage.path("patchwalk-out").join(name)).unwrap();
        }
        let mut shell = Command::new("sh");
        shell.args(["-c", &command.replace("3fa9c2", &finding)]).current_dir(stage.path(""));
        let output = shell.env_clear().env("PATH", &path).env("HOME", stage.home()).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(!errors.contains("error:") && !errors.contains("not found"), "{command}\n{errors}");
        // GNU parallel's exit code counts the shards, none of which is clean by itself.
        assert!(matches!(output.status.code(), Some(0 | 1 | 3 | 8)), "{command}\n{errors}");
        let _ = fs::remove_file(stage.path("patchwalk-accepted.toml"));
    }
}
