//! One tour's servers, each in a fresh sandbox, so that what they store is thrown away.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use patchwalk_core::state::{Incident, IncidentKind, StartFailure, Status};

use super::data::Data;
use super::exits::{Exits, Way};
use super::relay::Relay;
use crate::cancel::unless_cancelled;
use crate::hosts::Hosts;
use crate::sandbox::{Program, Sandbox, Scratch, SocketBroker};

const FIRST_FREE_PORT: u16 = 1024;
const TICK: Duration = Duration::from_millis(10);

/// Dropping it ends them.
#[derive(Default)]
pub(crate) struct Servers {
    running: Vec<Server>,
    /// That of the application's own server, which is the last to be started.
    data: Option<Data>,
    exits: Exits,
    /// From the server's sandbox to the API's.
    bridge: Option<Relay>,
}

struct Server {
    /// Continues "the application has …".
    role: &'static str,
    port: u16,
    sandbox: Sandbox,
    broker: SocketBroker,
}

impl Servers {
    pub(super) fn start(&mut self, role: &'static str, program: &Program, port: u16) -> Result<SocketBroker> {
        let mut view = program.view.clone();
        view.is_headless = true;
        view.has_low_ports = port < FIRST_FREE_PORT;
        // Otherwise Python keeps its last words in a buffer.
        view.environment.insert("PYTHONUNBUFFERED", "1".into());
        let (sandbox, broker) = Sandbox::spawn_with_broker(view, &program.command, Scratch::new()?)?;
        self.running.push(Server { role, port, sandbox, broker: broker.clone() });
        Ok(broker)
    }

    pub(super) fn follow(&mut self, data: Option<Data>) {
        self.data = data;
    }

    /// What the hooks printed before the server started.
    pub fn hooks(&self) -> Vec<Incident> {
        self.running.iter().flat_map(|server| server.sandbox.hooks()).collect()
    }

    /// What the probes print now, and whether the server has stored something since the last call.
    pub fn take_incidents(&mut self) -> Result<Vec<Incident>> {
        let Some(server) = self.running.last_mut() else { return Ok(Vec::new()) };
        let mut incidents = server.sandbox.probe()?;
        if server.sandbox.root().zip(self.data.as_mut()).is_some_and(|(root, data)| data.has_changed(&root)) {
            incidents.push(Incident::new(IncidentKind::Settings, "the server's data", ""));
        }
        Ok(incidents)
    }

    /// Copies what the server has stored into a folder, for [`super::inherit_data`].
    pub fn leave(&mut self, leavings: &Path) -> Result<()> {
        let (Some(server), Some(data)) = (self.running.last_mut(), &self.data) else { return Ok(()) };
        server.sandbox.progress()?;
        server.sandbox.root().map_or(Ok(()), |root| data.leave(&root, leavings))
    }

    pub(super) fn add_exit(&mut self, hosts: Hosts, way: Way) {
        self.exits.add(hosts, way);
    }

    /// Gives `None` once all of them listen, or else why one does not.
    pub fn wait_until_ready(&mut self, limit: Duration) -> Result<Option<Status>> {
        let deadline = Instant::now() + limit;
        self.build_bridge();
        loop {
            unless_cancelled()?;
            let mut awaited = None;
            for server in self.running.iter_mut().filter(|server| server.broker.connect(server.port).is_err()) {
                let port = server.port;
                let (cause, failure) = match server.exit_status()? {
                    Some(status) => (
                        StartFailure::ServerExited,
                        format!("exited with status {status} before it listened on port {port}"),
                    ),
                    None if Instant::now() >= deadline => (
                        StartFailure::ServerSilent,
                        format!("did not listen on port {port} within {} s", limit.as_secs_f32()),
                    ),
                    None => {
                        awaited = Some(server);
                        continue;
                    }
                };
                let reason = format!("has {} that {failure}", server.role);
                return Ok(Some(Status::NotStarted { cause, reason, output: server.sandbox.output() }));
            }
            let Some(server) = awaited else { return Ok(None) };
            server.sandbox.wait(TICK);
        }
    }

    /// How a server has ended, if one has.
    pub fn ended(&mut self) -> Result<Option<Status>> {
        for server in &mut self.running {
            if let Some(code) = server.exit_status()? {
                return Ok(Some(Status::Exited { code: Some(code), output: server.sandbox.output() }));
            }
        }
        Ok(None)
    }

    /// The last lines that the servers wrote.
    pub fn output(&self) -> String {
        self.running.iter().map(|server| server.sandbox.output()).collect::<Vec<_>>().join("\n")
    }

    pub fn memory(&self) -> u64 {
        self.running.iter().map(|server| server.sandbox.memory()).sum()
    }

    pub fn log(&self) -> String {
        self.running.iter().map(|server| server.sandbox.log()).collect()
    }

    pub fn exits(&self) -> Exits {
        self.exits.clone()
    }

    /// Lets a server call the API too, as a development server's proxy does. The API is the first to be started.
    fn build_bridge(&mut self) {
        if let ([api, server], None) = (self.running.as_slice(), &self.bridge) {
            let (broker, port) = (api.broker.clone(), api.port);
            // A sandbox that has failed is reported by the wait that follows.
            let listener = server.broker.listen(port);
            self.bridge = listener.and_then(|listener| Relay::start(listener, move |_| broker.connect(port))).ok();
        }
    }
}

impl Server {
    fn exit_status(&mut self) -> Result<Option<i32>> {
        let progress = self.sandbox.progress()?;
        // A command that succeeds may have left the server in the background.
        Ok(progress.status.filter(|status| progress.deserted || *status != 0))
    }
}
