//! Real servers in real sandboxes.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::time::Duration;

use patchwalk_core::state::{StartFailure, Status};

use super::*;
use crate::sandbox::{CHANNEL, Scratch, View};

const TIMEOUT: Duration = Duration::from_secs(60);

/// Answers each line with its name and the number of lines so far, which it keeps in a file beside itself.
const SERVER: &str = r#"
import pathlib, socket, sys
name, address, port = sys.argv[1:]
log = pathlib.Path(__file__).with_name("log")
server = socket.create_server((address, int(port)), family=socket.AF_INET6 if ":" in address else socket.AF_INET)
while True:
    with server.accept()[0] as client:
        line = client.makefile().readline()
        if line == "quit\n":
            sys.exit("told to quit")
        if line:
            log.write_text(log.read_text() + "\n")
            client.sendall(f"{name}{log.read_text().count(chr(10))}".encode())
"#;

/// Sends a line through the proxy to each `HOST:PORT`, and prints the answers.
const CLIENT: &str = r#"
import socket, sys
for host, port in (word.rsplit(":", 1) for word in sys.argv[1:]):
    proxy = socket.create_connection(("127.0.0.1", 1080))
    proxy.sendall(bytes([5, 1, 0, 5, 1, 0, 3, len(host)]) + host.encode() + int(port).to_bytes(2, "big"))
    answer = proxy.makefile("rb")
    if answer.read(12)[3] == 0:
        proxy.sendall(b"hello\n")
    print(answer.read().decode() or "refused", end=" ")
"#;

fn with_servers() -> TempDir {
    let folder = folder_of(&["app/index.html", "app/log", "api/log"]);
    for script in ["app/server.py", "api/server.py"] {
        fs::write(folder.path().join(script), SERVER).unwrap();
    }
    folder
}

fn ready(site: &Site) -> Servers {
    let mut servers = site.start(None).unwrap();
    assert_eq!(servers.wait_until_ready(TIMEOUT).unwrap(), None);
    servers
}

fn ask(exits: Exits, destinations: &str) -> String {
    let channel = Scratch::new().unwrap();
    let (script, signal) = (channel.path().join("client.py"), channel.path().join("go"));
    fs::write(script, CLIENT).unwrap();
    let command = format!("cd {CHANNEL}; until [ -e go ]; do sleep 0.01; done; python3 client.py {destinations}");
    let (mut sandbox, gateway) = Gateway::spawn(View::headless(), &command, channel).unwrap();
    gateway.lead_to(exits);
    fs::write(signal, "").unwrap();
    let deadline = Instant::now() + TIMEOUT;
    while !sandbox.progress().unwrap().deserted && Instant::now() < deadline {
        sandbox.wait(Duration::from_millis(20));
    }
    sandbox.output()
}

/// A port of this machine, outside any sandbox, that answers one line.
fn real_host() -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    std::thread::spawn(move || {
        let mut client = listener.accept().unwrap().0;
        BufReader::new(&client).read_line(&mut String::new()).unwrap();
        client.write_all(b"real").unwrap();
    });
    port
}

#[test]
fn each_tour_has_fresh_servers() {
    let folder = with_servers();
    let server = "@/app --run 'python3 server.py app 127.0.0.1 8000' --url 0.0.0.0:8000";
    let site =
        site(&folder, &format!("{server} --api 'python3 @/api/server.py api ::1 3001' --api-url localhost:3001"));
    for _ in 0..2 {
        let answers = ask(ready(&site).exits(), "localhost:8000 127.0.0.1:8000 ::1:3001 localhost:8001");
        assert_eq!(answers, "app1 app2 api1 refused");
    }
    assert_eq!(fs::read_to_string(folder.path().join("api/log")).unwrap(), "api/log");
    assert_eq!(fs::read_to_string(folder.path().join("app/log")).unwrap(), "app/log");
}

#[test]
fn server_reaches_the_api() {
    let folder = with_servers();
    let waits = "import socket, time\nwhile True:\n try:\n  api = socket.create_connection(('localhost', 3001))\n  \
                 api.sendall(b'hello\\n')\n  if api.recv(9): break\n except OSError: time.sleep(0.05)";
    fs::write(folder.path().join("app/wait.py"), waits).unwrap();
    let server = "@/app --run 'python3 wait.py && python3 server.py app ::1 8000' --url localhost:8000";
    let site =
        site(&folder, &format!("{server} --api 'python3 @/api/server.py api ::1 3001' --api-url localhost:3001"));
    assert_eq!(ask(ready(&site).exits(), "localhost:3001"), "api2");
}

#[test]
fn folders_origin_leads_to_the_api() {
    let folder = with_servers();
    let site = site(&folder, "@/app --api 'python3 @/api/server.py api 127.0.0.1 3001' --api-url localhost:3001");
    assert_eq!(ask(ready(&site).exits(), "app.localhost:80 other.localhost:80"), "api1 refused");
}

#[test]
fn only_named_real_hosts_are_reached() {
    let [live, allowed, other] = [(); 3].map(|()| format!("127.0.0.1:{}", real_host()));
    assert_eq!(ask(Exits::default(), &live), "refused");
    let site = site(&folder_of(&[]), &format!("http://{live}/ --allow-host {allowed}"));
    assert_eq!(ask(ready(&site).exits(), &format!("{live} {allowed} {other}")), "real real refused");
}

#[test]
fn server_that_never_listens() {
    let folder = with_servers();
    for (command, limit, cause, reason, output) in [
        (
            "echo no database; exit 4",
            TIMEOUT,
            StartFailure::ServerExited,
            "exited with status 4 before it listened on port 8000",
            "no database",
        ),
        (
            "sleep 60",
            Duration::from_millis(500),
            StartFailure::ServerSilent,
            "did not listen on port 8000 within 0.5 s",
            "",
        ),
    ] {
        let site = site(&folder, &format!("@/app --run '{command}' --url localhost:8000"));
        let expected =
            Status::NotStarted { cause, reason: format!("has a server that {reason}"), output: output.into() };
        assert_eq!(site.start(None).unwrap().wait_until_ready(limit).unwrap(), Some(expected));
    }
}

#[test]
fn server_in_the_background_ends_later() {
    let folder = with_servers();
    let mut servers = ready(&site(&folder, "@/app --run 'python3 server.py app ::1 8000 &' --url localhost:8000"));
    assert_eq!(servers.ended().unwrap(), None);
    servers.exits().connect(&url::Host::parse("localhost").unwrap(), 8000).unwrap().write_all(b"quit\n").unwrap();
    let deadline = Instant::now() + TIMEOUT;
    while servers.ended().unwrap().is_none() && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(20));
    }
    assert_eq!(servers.ended().unwrap(), Some(Status::Exited { code: Some(0), output: "told to quit".into() }));
}

#[test]
fn python_environment_and_npm_script() {
    let folder = with_servers();
    let mut python = std::process::Command::new("python3");
    assert!(
        python.args(["-m", "venv", "--without-pip"]).arg(folder.path().join("app/.venv")).status().unwrap().success()
    );
    let serve = "node -e \"require('net').createServer(c => c.on('error', () => {}).once('data', () => c.end('node')))\
                 .listen(8000)\"";
    fs::write(folder.path().join("app/package.json"), serde_json::json!({"scripts": {"start": serve}}).to_string())
        .unwrap();
    for (command, answer) in [(".venv/bin/python server.py app ::1 8000", "app1"), ("npm start", "node")] {
        let site = site(&folder, &format!("@/app --run '{command}' --url localhost:8000"));
        assert_eq!(ask(ready(&site).exits(), "localhost:8000"), answer);
    }
}
