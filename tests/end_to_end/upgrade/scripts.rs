//! Maintainer scripts and triggers, which run in the clone.

use std::path::Path;

use super::{Package, counter, install, package};
use crate::support::ONCE;

const FOLDER: &str = "/usr/share/patchwalk-counter";

/// The fault comes about only if each script runs in its turn, as root and with the arguments that dpkg gives it.
#[test]
fn scripts_run_in_order_and_set_off_triggers_and_only_the_clone_is_changed() {
    let (stage, program) = counter();
    let step = |script: &str, arguments: &str, needs: &str, work: &str| {
        stage.script(script, &format!("set -e; [ \"$(id -un) $*\" = 'root {arguments}' ]; [ {needs} ]; cd /; {work}"));
    };
    let has = |name: &str| format!("-e {FOLDER}/{name}");
    stage.write(format!("repository/words{FOLDER}/lists/new"), "");
    step(
        "repository/words/DEBIAN/preinst",
        "upgrade 1.0 1.1",
        &format!("! {}", has("lists")),
        &format!("mkdir -p {FOLDER}/1"),
    );
    step("repository/words/DEBIAN/postinst", "configure 1.0", &has("1"), &format!("touch {FOLDER}/2; rm /usr/bin/tac"));
    step(
        "repository/counter/DEBIAN/postinst",
        "configure 1.0",
        &has("2"),
        "install -d -o daemon /var/own; dpkg-trigger recount",
    );
    stage.write(
        "dpkg/info/index.triggers",
        format!("interest-noawait {FOLDER}/lists\ninterest recount\ninterest other\n"),
    );
    let work = format!("echo patched >{FOLDER}/patch.txt");
    step("dpkg/info/index.postinst", &format!("triggered {FOLDER}/lists recount"), &has("2"), &work);
    stage.script("repository/failing/DEBIAN/postinst", "exit 1");
    stage.write("dpkg/info/idle.triggers", "interest other\n");
    stage.script("dpkg/info/idle.postinst", "exit 1");

    let fields = ["Package: counter\nDepends: words".to_owned(), String::new()];
    let mut packages = vec![Package { folder: "counter", fields, files: &[] }];
    packages.extend(["words", "failing", "index", "idle"].map(|name| package(name, &[])));
    let stage = install(stage, &packages).comparing(&[&program]);
    let run = stage.check(&[ONCE, &["--upgrade", "counter", "words", "failing"]].concat());
    run.expect_miscount();
    let added = ["2", "lists/new", "patch.txt"].map(|name| format!("\nadded {FOLDER}/{name}"));
    assert_eq!(run.sentences("patched"), format!("removed /usr/bin/tac{}", added.concat()));
    assert!(run.sentences("remarks").ends_with(": failing (postinst)"));
    assert!(Path::new("/usr/bin/tac").exists() && !Path::new(FOLDER).exists());

    stage.check(&["--coverage", "tasks", "--upgrade", "failing"]).expect_clean();
}
