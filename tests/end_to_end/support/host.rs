//! A server of `tests/hosts`, outside every sandbox.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use super::Stage;

const HOSTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/hosts");

pub struct Host {
    process: Child,
    /// With its port.
    pub address: String,
}

impl Host {
    pub fn start(stage: &Stage, script: &str, arguments: &[&str]) -> Self {
        let mut python = Command::new("/usr/bin/python3");
        python.arg(format!("{HOSTS}/{script}")).args(arguments).current_dir(stage.path(""));
        let mut process = python.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let port = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { process, address: format!("127.0.0.1:{port}") }
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        // Waiting closes its input, with which it ends.
        let _ = self.process.wait();
    }
}
