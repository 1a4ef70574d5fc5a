//! What a gateway may connect to.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::time::Duration;

use url::Host;

use super::Proxy;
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
    /// To the real host. On port 443, that is taken for HTTPS anyway.
    Outside { proxy: Option<Proxy>, is_https: bool },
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
            Some(Way::Outside { proxy: Some(proxy), is_https })
                if proxy.serves(host, port, *is_https || port == 443) =>
            {
                let (own_host, own_port) = proxy.address();
                proxy.tunnel(connect_directly(&own_host, own_port)?, host, port)
            }
            Some(Way::Outside { .. }) => connect_directly(host, port),
            None => Err(ErrorKind::PermissionDenied.into()),
        }
    }
}

fn connect_directly(host: &Host, port: u16) -> io::Result<TcpStream> {
    let stream = addresses(host, port)?.iter().find_map(|it| TcpStream::connect_timeout(it, CONNECT_LIMIT).ok());
    stream.ok_or_else(|| ErrorKind::ConnectionRefused.into())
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
