//! Each gives exit 2, with the cause and what to do.

use std::fs;

use crate::support::{Stage, UNPATCHED};

fn counter() -> Stage {
    Stage::with_jars("counter", UNPATCHED)
}

#[test]
fn missing_file() {
    let stage = counter();
    stage.run(&["check", "absent.jar", "after.jar"]).expect_refusal("absent.jar does not exist", "check the path");
    stage.run(&["check", "before.jar", "my app.deb"]).expect_refusal("my app.deb does not exist", "check the path");
    stage.run(&["rip", "no-such-program"]).expect_refusal("no-such-program is neither a file", "check the spelling");
}

#[test]
fn file_that_is_no_jar() {
    let stage = counter();
    let whole = fs::read(stage.path("after.jar")).unwrap();
    for content in [&b""[..], b"<html>404</html>", &whole[..whole.len() / 2]] {
        stage.write("after.jar", content);
        stage.check(&[]).expect_refusal("after.jar is not a jar", "download it again");
    }
}

#[test]
fn package_that_lacks_a_dependency() {
    let stage = Stage::new();
    stage.script("app/usr/bin/patchwalk-notes", "exit 127");
    let package = stage.package("app", "Package: patchwalk-notes\nVersion: 1\nDepends: dpkg, patchwalk-words (>= 2)");
    stage.run(&["rip", &package]).expect_refusal("exited with status 127", "nor given: patchwalk-words. Install them");
}

#[test]
fn file_that_is_no_package() {
    let stage = Stage::new();
    stage.write("app.deb", "not a package");
    stage.run(&["rip", "app.deb"]).expect_refusal("cannot unpack app.deb", "whole Debian package");
}

#[test]
fn folder_without_run() {
    let stage = Stage::new();
    stage.jar("app/counter.jar", "counter", UNPATCHED);
    stage.run(&["check", "app", "app"]).expect_refusal("app is a folder with no index.html", "--run");
}

#[test]
fn command_that_exits() {
    let run = counter().run(&["check", "echo no licence >&2; exit 5", "after.jar"]);
    run.expect_refusal("exited with status 5 before it showed a window", "check that it starts by hand");
    assert!(run.stderr.contains("its last output: no licence"));
}

#[test]
fn command_that_shows_no_window() {
    let run = Stage::new().run(&["check", "sleep 3599", "sleep 3599", "--start-limit", "3s"]);
    run.expect_refusal("showed no window within 3 s", "--start-limit");
}

#[test]
fn missing_java() {
    counter().lacking("java").check(&[]).expect_refusal("java is not on PATH", "apt install default-jre");
    counter().env("JAVA_HOME", "nowhere").check(&[]).expect_refusal("JAVA_HOME is nowhere", "point JAVA_HOME");
}

#[test]
fn missing_xvfb() {
    counter().lacking("Xvfb").check(&[]).expect_refusal("Xvfb is not on PATH", "apt install xvfb");
}

#[test]
fn missing_bubblewrap() {
    counter().lacking("bwrap").check(&[]).expect_refusal("bwrap is not on PATH", "apt install bubblewrap");
}

#[test]
fn output_folder_that_cannot_be_made() {
    counter().check(&["--out", "before.jar/out"]).expect_refusal("cannot write to before.jar/out", "--out");
}

#[test]
fn wrong_option_value() {
    let cases = [
        (["--coverage", "all"], "choose tasks, event, edge, pair, length:N or random"),
        (["--coverage", "length:0"], "from 1 to 8"),
        (["--oracle", "L7"], "O_all, O_last, O_new"),
        (["--budget", "soon"], "90s, 5m or 1h"),
        (["--fail-on", "bad"], "crash, broken, changed, visual or info"),
        (["--jobs", "0"], "--jobs"),
    ];
    let stage = counter();
    for (option, help) in cases {
        let run = stage.check(&option);
        assert!(run.code == Some(2) && run.stderr.contains(help), "{option:?}");
    }
}
