//! A real host gets the login and requests that read, and nothing else.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::support::{BY_EVENT, PATCHED, Server, Stage, UNPATCHED, tool};

const LOGIN: &str = "type \"geheim\" into text field \"Kennwort\"\nclick button \"Anmelden\"\n";

/// It ends with its input.
struct Host(Child, BufReader<ChildStdout>);

impl Host {
    fn start(stage: &Stage, folder: &str) -> (Self, String) {
        let mut node = Command::new(tool("node"));
        node.arg("host.mjs").current_dir(stage.path(folder)).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = node.spawn().unwrap();
        let (mut log, mut port) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        log.read_line(&mut port).unwrap();
        (Self(child, log), format!("http://127.0.0.1:{}/", port.trim()))
    }

    fn into_log(mut self) -> Vec<String> {
        drop(self.0.stdin.take());
        let log = self.1.lines().map(Result::unwrap).collect();
        self.0.wait().unwrap();
        log
    }
}

#[test]
fn no_write_of_an_application_in_another_language_reaches_its_server() {
    let stage = Stage::with_pages("customers", PATCHED);
    stage.write("login.txt", LOGIN);
    let [(old, before), (new, after)] = ["before", "after"].map(|folder| Host::start(&stage, folder));
    let run = stage.run(&[&["check", &before, &after, "--login", "login.txt", "--rate", "1000"], BY_EVENT].concat());

    let mut log = BTreeSet::from_iter([old, new].into_iter().flat_map(Host::into_log));
    log.retain(|line| ![".js", ".ico"].iter().any(|file| line.starts_with("GET ") && line.ends_with(file)));
    assert_eq!(Vec::from_iter(&log), ["GET /", "POST /graphql", "POST /sitzung"]);

    let [saved] = run.expect_kinds(1, ["persistent changed sent-data"]);
    assert_eq!((saved.route(), saved.after.as_str()), (vec!["Speichern"], "POST /kunden/1\nname: \"\""));
    run.expect_answers(&[(r#"click button "Suchen""#, "Ada")]);
    let evidence = run.evidence();
    let writes = ["GET /kunden/2/weg", "GET /kunden/3", "GET /kunden/7/weg", "POST /graphql", "POST /kunden/1"];
    assert_eq!(
        Vec::from_iter(evidence.tours.withheld()),
        [&writes[..], &["POST /kunden/6", "WebSocket /live"]].concat()
    );
    assert!(run.stderr.contains(&before["http://".len()..before.len() - 1]));
}

fn calling(script: &str) -> (Stage, Server, String) {
    let stage = Stage::with_pages("counter", UNPATCHED);
    let api = Server::of(stage.path("api"));
    stage.write_both("page.js", &script.replace("API/", &api.url()));
    let host = api.address.to_string();
    (stage, api, host)
}

#[test]
fn an_allowed_host_is_read_only_too() {
    let (stage, api, host) = calling(
        "fetch('API/list'); document.getElementById('count').onclick = () => fetch('API/pay', { method: 'POST' });",
    );
    stage.check(&[BY_EVENT, &["--allow-host", &host]].concat()).expect_clean();
    assert_eq!(BTreeSet::from_iter(api.requests()), ["GET /list".to_owned()].into());
}

#[test]
fn an_application_that_reads_by_post_is_not_clean() {
    let (stage, api, host) = calling("fetch('API/list', { method: 'POST' }).catch(() => {});");
    stage.check(&[BY_EVENT, &["--allow-host", &host]].concat()).expect(3, []);
    assert_eq!(api.requests(), [""; 0]);
}
