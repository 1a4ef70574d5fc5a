//! Just enough of a Marionette client to read a page in headless Firefox.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process_group};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{tool, wait_for};

/// Firefox chooses a free port and writes it down, and can look up no host.
const SETTINGS: &str = r#"user_pref("marionette.port", 0); user_pref("network.dns.disabled", true);"#;

pub struct Firefox {
    stream: BufReader<TcpStream>,
    _process: Process,
    _folder: TempDir,
}

struct Process(Child);

impl Firefox {
    pub fn open(page: &[u8]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        fs::write(path("report.html"), page).unwrap();
        fs::write(path("user.js"), SETTINGS).unwrap();
        let mut command = Command::new(tool("firefox-esr"));
        command.args(["--headless", "--marionette", "--no-remote", "--profile"]).arg(folder.path());
        command.envs([("HOME", folder.path()), ("TMPDIR", folder.path())]).stdout(Stdio::null()).stderr(Stdio::null());
        let mut process = Process(command.process_group(0).spawn().unwrap());
        let port: u16 = wait_for("Firefox to listen", || {
            assert!(process.0.try_wait().unwrap().is_none(), "Firefox has ended");
            fs::read_to_string(path("MarionetteActivePort")).ok()?.trim().parse().ok()
        });
        let url = format!("file://{}", path("report.html").display());
        let stream = BufReader::new(TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap());
        let mut firefox = Self { stream, _process: process, _folder: folder };
        let _greeting = firefox.receive();
        firefox.call("WebDriver:NewSession", json!({}));
        firefox.call("WebDriver:Navigate", json!({"url": url}));
        firefox
    }

    /// Waits until something matches, and gives the text of the first match.
    pub fn text(&mut self, selector: &str) -> String {
        let script = "const alert = document.querySelector('[role=alert]');
            if (alert) throw alert.textContent;
            return document.querySelector(arguments[0])?.textContent;";
        wait_for(selector, || self.run(script, selector).as_str().map(str::to_owned))
    }

    pub fn go(&mut self, address: &str) {
        self.run("location.hash = '#/' + arguments[0]", address);
    }

    fn run(&mut self, script: &str, argument: &str) -> Value {
        self.call("WebDriver:ExecuteScript", json!({"script": script, "args": [argument]}))["value"].take()
    }

    fn call(&mut self, command: &str, parameters: Value) -> Value {
        let message = json!([0, 1, command, parameters]).to_string();
        write!(self.stream.get_mut(), "{}:{message}", message.len()).unwrap();
        let mut reply = self.receive();
        assert!(reply[2].is_null(), "{command} failed: {}", reply[2]);
        reply[3].take()
    }

    fn receive(&mut self) -> Value {
        let mut length = Vec::new();
        self.stream.read_until(b':', &mut length).unwrap();
        let length = str::from_utf8(&length).unwrap().trim_end_matches(':').parse().unwrap();
        serde_json::from_reader(self.stream.by_ref().take(length)).unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        let _ = self.0.wait();
    }
}
