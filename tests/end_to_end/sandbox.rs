use std::fs;
use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::process::{Command, Stdio};

use crate::support::{PYTHON, Stage, UNPATCHED, output_of, tool};

#[test]
fn browser_on_the_host_is_not_taken_for_the_application() {
    let mut lookalike = Command::new("sh");
    let mut lookalike = lookalike.args(["-c", "read -r _", "--type=renderer"]).stdin(Stdio::piped()).spawn().unwrap();
    let run = Stage::with_jars("counter", UNPATCHED).check(&["--coverage", "event"]);
    lookalike.wait().unwrap();
    run.expect_clean();
}

#[test]
fn mail_program_is_not_replaced_by_its_recorder_though_a_browser_still_is() {
    let stage = Stage::new();
    stage.native("package/opt/mail", "counter", UNPATCHED);
    stage.script("package/usr/bin/mail-client", "exec thunderbird");
    stage.script("package/usr/bin/thunderbird", &format!("xdg-open help.html; cd /opt/mail && exec {PYTHON}"));
    let package = stage.package("package", "Package: mail-client\nVersion: 1");
    let run = stage.run(&["rip", &package, "--run", "mail-client"]);
    assert!(run.labels().contains(&"Two words".to_owned()));
    let evidence = run.evidence();
    let start = &evidence.tours.steps().next().unwrap().states.before;
    assert_eq!(Vec::from_iter(start.incidents.iter().map(|launch| &launch.name)), ["xdg-open"]);
}

#[test]
fn home_has_the_folders_of_a_desktop() {
    let stage = Stage::with_jars("counter", UNPATCHED);
    stage.run(&["rip", "before.jar", "--hook", "mkdir ~/.config/a ~/.local/share/a ~/.cache/a"]).expect_clean();
}

#[test]
fn application_cannot_write_outside_read_the_home_or_reach_the_loopback() {
    let stage = Stage::new();
    let (outside, diary) = (stage.path("outside.txt"), stage.write(stage.home().join("diary.txt"), "private"));
    let server = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let targets = format!("{}\n{}\n{}", outside.display(), diary.display(), server.local_addr().unwrap().port());
    let jar = stage.jar("probe.jar", "probe", &targets);

    let unconfined = output_of(Command::new(tool("java")).arg("-cp").arg(jar).arg("Probe"));
    assert_eq!(unconfined, "write: outside.txt\nread: private\nconnect: connected\n");
    fs::remove_file(&outside).unwrap();
    server.accept().unwrap();

    server.set_nonblocking(true).unwrap();
    // A command line starts in the very folder that the probe writes to.
    for subject in ["probe.jar", "java -jar probe.jar"] {
        let run = stage.run(&["rip", subject]);
        run.expect_clean();
        let labels = run.labels();
        for refusal in ["connect: ConnectException", "read: NoSuchFileException"] {
            assert!(labels.iter().any(|label| label == refusal), "{labels:?}");
        }
        assert!(!outside.exists());
        assert_eq!(server.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    }
}
