//! Just enough of a DevTools client to read a page in headless Chromium, and to click as a person does.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::{fs, thread};

use rustix::process::{Pid, Signal, geteuid, kill_process_group};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::tools::{TIMEOUT, tool, wait_for};

/// Chromium reads descriptor 3 and writes to 4.
const ON_PIPES: &str = r#"exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>chromium.log"#;
const FLAGS: [&str; 7] = [
    "--headless",
    "--remote-debugging-pipe",
    "--user-data-dir=profile",
    "--window-size=1280,900",
    "--disable-gpu",
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND",
];

pub struct Browser {
    chromium: Child,
    messages: Receiver<Value>,
    events: Vec<Value>,
    calls: u64,
    session: Option<Value>,
    tab: Value,
    folder: TempDir,
}

impl Browser {
    /// Opens a page from `file://`, alone in its folder.
    pub fn open(page: &[u8]) -> Self {
        Self::open_after(page, |_| {})
    }

    pub fn open_after(page: &[u8], prepare: impl FnOnce(&mut Self)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("report.html"), page).unwrap();
        let program = which::which("chromium-headless-shell").unwrap_or_else(|_| tool("chromium"));
        let mut chromium = Command::new("sh")
            .args(["-c", ON_PIPES, "sh"])
            .arg(program)
            .args(FLAGS)
            .args(geteuid().is_root().then_some("--no-sandbox"))
            .current_dir(&folder)
            .envs([("HOME", folder.path()), ("TMPDIR", folder.path())])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .process_group(0)
            .spawn()
            .unwrap();
        let (sender, messages) = channel();
        let replies = BufReader::new(chromium.stdout.take().unwrap()).split(0).map_while(Result::ok);
        thread::spawn(move || {
            replies.map_while(|reply| serde_json::from_slice(&reply).ok()).try_for_each(|reply| sender.send(reply))
        });

        let mut browser =
            Self { chromium, messages, events: Vec::new(), calls: 0, session: None, tab: Value::Null, folder };
        browser.open_tab(prepare);
        browser
    }

    fn open_tab(&mut self, prepare: impl FnOnce(&mut Self)) {
        self.session = None;
        self.tab = self.call("Target.createTarget", json!({"url": "about:blank"}))["targetId"].take();
        let mut attached = self.call("Target.attachToTarget", json!({"targetId": self.tab, "flatten": true}));
        self.session = Some(attached["sessionId"].take());
        for domain in ["Runtime", "Network", "Log", "Page"] {
            self.call(&format!("{domain}.enable"), json!({}));
        }
        prepare(self);
        let url = format!("file://{}", self.folder.path().join("report.html").display());
        self.call("Page.navigate", json!({"url": url}));
    }

    /// Closes the page's tab, and opens the page in another.
    pub fn reopen(&mut self) {
        self.session = None;
        self.call("Target.closeTarget", json!({"targetId": self.tab}));
        self.open_tab(|_| {});
    }

    pub fn reload(&mut self) {
        self.evaluate("window.isStale = true");
        self.call("Page.reload", json!({}));
        self.expect("!window.isStale");
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let screen = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", screen);
    }

    /// Waits until exactly these are the texts of all that matches.
    pub fn expect_texts(&mut self, selector: &str, texts: &[&str]) {
        let shown = format!("[...document.querySelectorAll({})].map(node => node.textContent)", json!(selector));
        self.expect(&format!("JSON.stringify({shown}) === JSON.stringify({})", json!(texts)));
    }

    /// Waits until the first match is wholly within the window.
    pub fn expect_in_view(&mut self, selector: &str) {
        let area = format!("document.querySelector({})?.getBoundingClientRect()", json!(selector));
        self.expect(&format!("(area => area?.height > 0 && area.top >= 0 && area.bottom <= innerHeight + 1)({area})"));
    }

    /// Waits until something matches, and gives the text of each match.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let script = format!("[...document.querySelectorAll({})].map(node => node.textContent)", json!(selector));
        serde_json::from_value(self.wait_for_value(selector, &format!("{script}.length ? {script} : null"))).unwrap()
    }

    /// Clicks the first match with the mouse, once nothing covers it.
    pub fn click(&mut self, selector: &str) {
        let script = format!(
            "(node => {{
                node?.scrollIntoView({{block: 'center', behavior: 'instant'}});
                const box = node?.getBoundingClientRect();
                const [x, y] = [box?.x + box?.width / 2, box?.y + box?.height / 2];
                return node?.contains(document.elementFromPoint(x, y)) ? {{x, y}} : null;
            }})(document.querySelector({}))",
            json!(selector)
        );
        let point = self.wait_for_value(selector, &script);
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({"type": kind, "x": point["x"], "y": point["y"], "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    pub fn evaluate(&mut self, script: &str) -> Value {
        self.call("Runtime.evaluate", json!({"expression": script, "returnByValue": true, "awaitPromise": true}))["result"]["value"].take()
    }

    /// Follows a link within the report.
    pub fn go(&mut self, address: &str) {
        self.evaluate(&format!("location.hash = {}", json!(format!("#/{address}"))));
    }

    /// Waits until a script is true.
    pub fn expect(&mut self, script: &str) {
        self.wait_for_value(script, &format!("({script}) || null"));
    }

    pub fn type_into(&mut self, selector: &str, text: &str) {
        self.click(selector);
        self.call("Input.insertText", json!({"text": text}));
    }

    /// `code` is the key's number on Windows, without which a key edits and moves nothing.
    pub fn press(&mut self, key: &str, code: u8) {
        for kind in ["keyDown", "keyUp"] {
            self.call("Input.dispatchKeyEvent", json!({"type": kind, "key": key, "windowsVirtualKeyCode": code}));
        }
    }

    /// Clicks something that saves a file, and gives that file.
    pub fn download(&mut self, selector: &str, name: &str) -> Vec<u8> {
        let folder = self.folder.path().join("saved");
        self.call("Browser.setDownloadBehavior", json!({"behavior": "allow", "downloadPath": folder}));
        self.click(selector);
        let file = wait_for(name, || fs::read(folder.join(name)).ok().filter(|file| !file.is_empty()));
        fs::remove_file(folder.join(name)).unwrap();
        file
    }

    pub fn drop_file(&mut self, name: &str, content: &[u8]) {
        let path = self.folder.path().join(name);
        fs::write(&path, content).unwrap();
        let data = json!({"items": [], "files": [path], "dragOperationsMask": 1});
        for kind in ["dragEnter", "dragOver", "drop"] {
            self.call("Input.dispatchDragEvent", json!({"type": kind, "x": 200, "y": 200, "data": data}));
        }
    }

    /// Checks that the page has thrown nothing, logged no error, and asked for nothing but itself.
    pub fn expect_no_trouble(&self) {
        for event in &self.events {
            let details = &event["params"];
            let is_trouble = match event["method"].as_str().unwrap_or_default() {
                "Runtime.exceptionThrown" => true,
                "Runtime.consoleAPICalled" => details["type"] == "error",
                "Log.entryAdded" => details["entry"]["level"] == "error",
                "Network.requestWillBeSent" => {
                    details["type"] != "Document" && !details["request"]["url"].as_str().unwrap().starts_with("data:")
                }
                _ => false,
            };
            assert!(!is_trouble, "{event}");
        }
    }

    fn wait_for_value(&mut self, what: &str, script: &str) -> Value {
        wait_for(what, || {
            self.expect_no_trouble();
            Some(self.evaluate(script)).filter(|value| !value.is_null())
        })
    }

    /// Gives null for an error, such as that of a page that is still loading.
    pub fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.calls += 1;
        let mut request = json!({"id": self.calls, "method": method, "params": parameters});
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        // If Chromium is gone, the wait below fails with its log.
        let _ = write!(self.chromium.stdin.as_ref().unwrap(), "{request}\0");
        loop {
            let mut message = self.messages.recv_timeout(TIMEOUT).unwrap_or_else(|_| {
                let log = fs::read_to_string(self.folder.path().join("chromium.log")).unwrap_or_default();
                panic!("Chromium did not answer {method}: {log}")
            });
            if message["id"] == self.calls {
                return message["result"].take();
            }
            self.events.push(message);
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = kill_process_group(Pid::from_child(&self.chromium), Signal::KILL);
        let _ = self.chromium.wait();
    }
}
