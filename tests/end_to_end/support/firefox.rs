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

/// Firefox chooses a free port and writes it down, can look up no host, lets a script read the clipboard, and saves to
/// the folder that it is given.
const SETTINGS: &str = r#"user_pref("marionette.port", 0); user_pref("network.dns.disabled", true);
    user_pref("dom.events.testing.asyncClipboard", true); user_pref("browser.download.folderList", 2);
    user_pref("browser.download.alwaysOpenPanel", false);"#;

pub struct Firefox {
    stream: BufReader<TcpStream>,
    _process: Process,
    folder: TempDir,
}

struct Process(Child);

impl Firefox {
    pub fn open(page: &[u8]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        fs::write(path("report.html"), page).unwrap();
        let saving = format!("user_pref(\"browser.download.dir\", {});", json!(folder.path()));
        fs::write(path("user.js"), [SETTINGS, &saving].concat()).unwrap();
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
        let mut firefox = Self { stream, _process: process, folder };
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

    pub fn click(&mut self, selector: &str) {
        let element = self.find(selector);
        self.call("WebDriver:ElementClick", json!({"id": element}));
    }

    pub fn type_into(&mut self, selector: &str, text: &str) {
        let element = self.find(selector);
        self.call("WebDriver:ElementSendKeys", json!({"id": element, "text": text}));
    }

    pub fn reload(&mut self) {
        self.call("WebDriver:Refresh", json!({}));
    }

    pub fn clipboard(&mut self) -> String {
        self.run("return navigator.clipboard.readText()", "").as_str().unwrap().to_owned()
    }

    /// Clicks something that saves a file, and gives that file.
    pub fn download(&mut self, selector: &str, name: &str) -> Vec<u8> {
        self.click(selector);
        // It is empty until the whole is moved into its place.
        wait_for(name, || fs::read(self.folder.path().join(name)).ok().filter(|file| !file.is_empty()))
    }

    fn find(&mut self, selector: &str) -> Value {
        self.text(selector);
        let found = self.call("WebDriver:FindElement", json!({"using": "css selector", "value": selector}));
        found["value"].as_object().unwrap().values().next().unwrap().clone()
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
