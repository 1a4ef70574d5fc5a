//! The proxy that is a browser's only way out of its sandbox.

use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};

use super::relay::Relay;
use super::{Exits, socks};
use crate::sandbox::{Sandbox, Scratch, View};

const PORT: u16 = 1080;

/// Dropping it ends its threads.
pub(crate) struct Gateway {
    relay: Relay,
    exits: Arc<Mutex<Exits>>,
}

impl Gateway {
    pub const PROXY: &str = "socks5://127.0.0.1:1080";

    /// Starts `command` in a sandbox in which the proxy is listening by the time this returns. It leads nowhere yet.
    pub fn spawn(view: View, command: &str, channel: Scratch) -> Result<(Sandbox, Self)> {
        let (mut sandbox, broker) = Sandbox::spawn_with_broker(view, command, channel)?;
        let listener = broker.listen(PORT);
        // If the sandbox failed, that is the cause.
        sandbox.progress()?;
        let listener = listener.context("cannot listen in the browser's sandbox")?;
        let exits = Arc::<Mutex<Exits>>::default();
        let shared = Arc::clone(&exits);
        let relay = Relay::start(listener, move |mut browser| {
            let (host, port) = socks::read_destination(&mut browser)?;
            let exits = shared.lock().unwrap().clone();
            let server = exits.connect(&host, port);
            socks::reply(browser, server.is_ok())?;
            server
        })?;
        Ok((sandbox, Self { relay, exits }))
    }

    /// Replaces the exits, and closes the connections made so far.
    pub fn lead_to(&self, exits: Exits) {
        *self.exits.lock().unwrap() = exits;
        self.relay.close_connections();
    }
}
