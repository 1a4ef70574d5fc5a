//! What a gateway may connect to.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::time::Duration;

use url::Host;

use crate::hosts::{Hosts, names_this_machine};
use crate::sandbox::SocketBroker;

const CONNECT_LIMIT: Duration = Duration::from_secs(10);

/// The default leads nowhere.
#[derive(Clone, Debug, Default)]
pub(crate) struct Exits(Arc<Vec<(Hosts, Way)>>);

#[derive(Clone, Debug)]
pub(super) enum Way {
    /// Into a sandbox, to the port that was asked for.
    Inside(SocketBroker),
    /// Into a sandbox, to this port.
    ToPort(SocketBroker, u16),
    /// To the real host.
    Outside,
}

impl Exits {
    pub(super) fn add(&mut self, hosts: Hosts, way: Way) {
        Arc::make_mut(&mut self.0).push((hosts, way));
    }

    /// Takes the first exit that fits. A name that has none is not even looked up.
    pub(super) fn connect(&self, host: &Host, port: u16) -> io::Result<TcpStream> {
        match self.0.iter().find(|(hosts, _)| hosts.contains(host, port)).map(|(_, way)| way) {
            Some(Way::Inside(broker)) => broker.connect(port),
            Some(Way::ToPort(broker, port)) => broker.connect(*port),
            Some(Way::Outside) => addresses(host, port)?
                .iter()
                .find_map(|address| TcpStream::connect_timeout(address, CONNECT_LIMIT).ok())
                .ok_or_else(|| ErrorKind::ConnectionRefused.into()),
            None => Err(ErrorKind::PermissionDenied.into()),
        }
    }
}

fn addresses(host: &Host, port: u16) -> io::Result<Vec<SocketAddr>> {
    Ok(match host {
        // Browsers know `*.localhost`, but not every resolver does.
        Host::Domain(_) if names_this_machine(host) => {
            vec![(Ipv4Addr::LOCALHOST, port).into(), (Ipv6Addr::LOCALHOST, port).into()]
        }
        _ => format!("{host}:{port}").to_socket_addrs()?.collect(),
    })
}
