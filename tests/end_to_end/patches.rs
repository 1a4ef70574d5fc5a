//! `--patch`. `Running::finish` checks that the original's files are the same, byte for byte.

use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;

use crate::support::{ONCE, PATCHED, PYTHON, Stage, UNPATCHED, User, output_of, tool};

const DIFF: &str = "--- a/patch.txt\n+++ b/patch.txt\n@@ -1 +1 @@\n-\n+patched\n";
const INSTALLED: &str = "usr/share/patchwalk-counter";

macro_rules! as_root_and_as_a_user {
    ($($scenario:ident,)*) => {$(
        mod $scenario {
            #[test]
            fn root() {
                super::$scenario(super::User::Root);
            }

            #[test]
            fn user() {
                super::$scenario(super::User::Ordinary);
            }
        }
    )*};
}

as_root_and_as_a_user! {
    folder,
    archive,
    diff_saved_on_windows,
    command,
    package_over_a_package,
    command_that_changes_the_system,
}

fn tree(user: User) -> Stage {
    let stage = Stage::new().run_by(user);
    stage.native("my app", "counter", UNPATCHED);
    stage.comparing(&["my app", "--run", PYTHON])
}

fn package(stage: &Stage, version: &str, patch: &str) -> String {
    stage.native(&format!("{version}/{INSTALLED}"), "counter", patch);
    stage.script(&format!("{version}/usr/bin/counter"), &format!("cd /{INSTALLED} && exec {PYTHON}"));
    stage.package(version, &format!("Package: patchwalk-counter\nVersion: {version}"))
}

fn tar(stage: &Stage, arguments: &[&str]) {
    output_of(Command::new(tool("tar")).args(arguments).current_dir(stage.path("")));
}

/// Gives the finding's id, and the remarks.
fn expect_the_fault(stage: &Stage, patch: &str, files: &str) -> (String, String) {
    let run = stage.check(&[ONCE, &["--patch", patch]].concat());
    run.expect_miscount();
    assert_eq!(run.sentences("patched"), files);
    assert!(!Path::new("/").join(INSTALLED).exists());
    (run.expect_seen("changed text").id, run.sentences("remarks"))
}

fn folder(user: User) {
    let stage = tree(user);
    stage.write("fix/patch.txt", PATCHED);
    stage.write("fix/doc/news", "");
    let (id, _) = expect_the_fault(&stage, "fix", "added doc/news\nchanged patch.txt");
    assert_eq!(stage.run(&["replay", "patchwalk-out/report.html", &id]).code, Some(1));
}

fn archive(user: User) {
    let stage = tree(user);
    stage.native("counter-1.1", "counter", PATCHED);
    tar(&stage, &["-czf", "My Fix.TAR.GZ", "counter-1.1"]);
    expect_the_fault(&stage, "My Fix.TAR.GZ", "changed patch.txt");
}

fn diff_saved_on_windows(user: User) {
    let stage = tree(user);
    stage.write("fix.diff", format!("\u{feff}{}", DIFF.replace('\n', "\r\n")));
    expect_the_fault(&stage, "fix.diff", "changed patch.txt");
}

fn command(user: User) {
    let stage = tree(user);
    stage.write("my app/old", "");
    expect_the_fault(&stage, "echo patched >patch.txt && rm old", "removed old\nchanged patch.txt");
}

fn package_over_a_package(user: User) {
    let stage = Stage::new().run_by(user);
    stage.write(format!("1.0/{INSTALLED}/old"), "");
    stage.script("1.1/DEBIAN/postinst", "exit 1");
    let [old, new] = [("1.0", UNPATCHED), ("1.1", PATCHED)].map(|(version, patch)| package(&stage, version, patch));
    let files = format!("removed /{INSTALLED}/old\nchanged /{INSTALLED}/patch.txt");
    let (_, remarks) = expect_the_fault(&stage.comparing(&[&old]), &new, &files);
    assert_eq!(remarks, "these maintainer scripts failed in the clone: patchwalk-counter (postinst)");
}

fn command_that_changes_the_system(user: User) {
    let stage = Stage::new().run_by(user);
    stage.native("counter", "counter", UNPATCHED);
    stage.script("counter/start", &format!("cd \"$(dirname \"$0\")\" && exec {PYTHON}"));
    stage.script("1.0/usr/bin/counter", "exit 1");
    let old = stage.package("1.0", "Package: patchwalk-counter\nVersion: 1.0");
    let start = stage.path("counter/start").display().to_string();
    let command = format!("mkdir /{INSTALLED} && echo patched >/{INSTALLED}/patch.txt && rm /usr/bin/tac");
    let files = format!("removed /usr/bin/tac\nadded /{INSTALLED}/patch.txt");
    expect_the_fault(&stage.comparing(&[&old, "--run", &start]), &command, &files);
    assert!(Path::new("/usr/bin/tac").exists());
}

#[test]
fn a_diff_for_the_system_and_a_package_for_a_folder() {
    let stage = tree(User::Root);
    let [old, new] = [("1.0", UNPATCHED), ("1.1", PATCHED)].map(|(version, patch)| package(&stage, version, patch));
    expect_the_fault(&stage, &new, "changed patch.txt");
    stage.write("fix.patch", DIFF.replace("/patch.txt", &format!("/{INSTALLED}/patch.txt")));
    expect_the_fault(&stage.comparing(&[&old]), "fix.patch", &format!("changed /{INSTALLED}/patch.txt"));
}

#[test]
fn a_patch_lands_where_it_belongs_and_is_what_runs() {
    let stage = tree(User::Root);
    let patched = |patch: &str| stage.check(&[ONCE, &["--patch", patch]].concat());
    stage.write("my app/lib/core.jar", "old");
    stage.write("core.jar", "new");
    assert_eq!(patched("core.jar").sentences("patched"), "changed lib/core.jar");
    stage.write("fix/app-1.3/plugins/new.py", "");
    let run = patched("fix");
    assert!(run.sentences("patched") == "added plugins/new.py" && run.sentences("remarks").contains("only adds files"));

    // The inner folder has more in common with the application than the patch as a whole.
    stage.native("both/plugins/spell", "counter", UNPATCHED);
    stage.write("both/patch.txt", PATCHED);
    let by_its_real_path = format!("cd '{}' && {PYTHON}", stage.path("my app").display());
    let run = stage.run(&[&["check", "my app", "--run", &by_its_real_path, "--patch", "both"], ONCE].concat());
    run.expect_miscount();
}

#[test]
fn a_jar_is_cloned_without_its_neighbours() {
    let stage = Stage::new();
    stage.jar("counter.jar", "counter", UNPATCHED);
    stage.jar("counter-1.1.jar", "counter", PATCHED);
    let run = stage.run(&[&["check", "counter.jar", "--patch", "counter-1.1.jar"], ONCE].concat());
    run.expect_miscount();
    assert_eq!(run.sentences("patched"), "changed counter.jar");
}

#[test]
fn a_patch_that_fails_changes_nothing_or_leaves_the_clone_is_refused() {
    let stage = tree(User::Root);
    let refused = |patch: &str, cause: &str, help: &str| stage.check(&["--patch", patch]).expect_refusal(cause, help);
    refused("echo no room; exit 7", "status 7\n  its last output: no room", "for this version");
    refused("true", "changes nothing", "applied already");
    refused("missing fix.zip", "does not exist", "path");
    stage.write("other.diff", DIFF.replace("-\n+", "-other\n+"));
    refused("other.diff", "FAILED", "for this version");
    stage.write("notes.txt", "Apply with care.");
    refused("notes.txt", "no kind of patch", "unified diff");

    stage.write("out.diff", DIFF.replace("/patch.txt", "/../notes.txt"));
    refused("out.diff", "leaves the application: a/../notes.txt", "inside");
    tar(&stage, &["-cPf", "out.tar", "--transform", "s,^,../,", "notes.txt"]);
    refused("out.tar", "leaves the application: ../notes.txt", "inside");
    stage.write("real/notes.txt", "");
    symlink(stage.path("real"), stage.path("my app/link")).unwrap();
    stage.write("fix/link/notes.txt", "spoiled");
    stage.write("fix/patch.txt", PATCHED);
    refused("fix", "leaves the application: link/notes.txt", "inside");
}

#[test]
fn diff_that_only_tells_of_a_change_is_refused() {
    let stage = tree(User::Root);
    stage.write("fix.diff", format!("Binary files a/logo.png and b/logo.png differ\n{DIFF}"));
    stage.check(&["--patch", "fix.diff"]).expect_refusal("logo.png", "folder or an archive");
}
