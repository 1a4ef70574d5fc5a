//! TCP sockets that belong to a sandbox's network.
//!
//! A socket stays in the network in which it was made. So a copy of Patchwalk inside, the broker, makes them and
//! passes them out over the sandbox's input. Nothing inside can use it to get out.

use std::io::{self, ErrorKind, IoSlice, IoSliceMut, Read};
use std::mem::MaybeUninit;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rustix::io::retry_on_intr;
use rustix::net::{
    self, AddressFamily, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, SocketType,
};

#[cfg(not(test))]
pub(super) const ARGUMENTS: &str = "socket-broker";
/// The program of the unit tests has no subcommands, so one of its tests stands in.
#[cfg(test)]
pub(super) const ARGUMENTS: &str = "--exact sandbox::socket_broker::tests::its_sockets_lead_to_the_sandbox_only";

const IPV4: u8 = b'4';
const IPV6: u8 = b'6';
const BACKLOG: i32 = 256;
const CONNECT_LIMIT: Duration = Duration::from_secs(10);

/// It stops working when its sandbox ends.
#[derive(Clone, Debug)]
pub(crate) struct SocketBroker(Arc<Mutex<UnixStream>>);

impl SocketBroker {
    pub(super) fn new(keeper: UnixStream) -> Self {
        Self(Arc::new(Mutex::new(keeper)))
    }

    /// Listens on the sandbox's 127.0.0.1.
    pub fn listen(&self, port: u16) -> io::Result<TcpListener> {
        let socket = self.socket(IPV4)?;
        net::bind(&socket, &SocketAddr::from((Ipv4Addr::LOCALHOST, port)))?;
        net::listen(&socket, BACKLOG)?;
        Ok(socket.into())
    }

    /// Connects to the sandbox's 127.0.0.1, or else to its ::1.
    pub fn connect(&self, port: u16) -> io::Result<TcpStream> {
        self.connect_to((Ipv4Addr::LOCALHOST, port).into())
            .or_else(|_| self.connect_to((Ipv6Addr::LOCALHOST, port).into()))
    }

    fn connect_to(&self, address: SocketAddr) -> io::Result<TcpStream> {
        let stream = TcpStream::from(self.socket(if address.is_ipv4() { IPV4 } else { IPV6 })?);
        stream.set_write_timeout(Some(CONNECT_LIMIT))?;
        net::connect(&stream, &address)?;
        stream.set_write_timeout(None)?;
        // A socket that is given the very port it asks for connects to itself.
        if stream.local_addr()? == address {
            net::sockopt::set_socket_linger(&stream, Some(Duration::ZERO))?;
            return Err(ErrorKind::ConnectionRefused.into());
        }
        Ok(stream)
    }

    fn socket(&self, family: u8) -> io::Result<OwnedFd> {
        let keeper = self.0.lock().unwrap();
        net::send(&*keeper, &[family], SendFlags::NOSIGNAL)?;
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut passed = RecvAncillaryBuffer::new(&mut space);
        retry_on_intr(|| {
            net::recvmsg(&*keeper, &mut [IoSliceMut::new(&mut [0])], &mut passed, RecvFlags::CMSG_CLOEXEC)
        })?;
        let socket = passed.drain().find_map(|message| match message {
            RecvAncillaryMessage::ScmRights(mut sockets) => sockets.next(),
            _ => None,
        });
        socket.ok_or_else(|| io::Error::other("the sandbox gave no socket"))
    }
}

/// Answers each byte of its input with a new socket, or with none if that family is switched off.
pub(crate) fn broker_sockets() -> io::Result<()> {
    for request in io::stdin().lock().bytes() {
        let family = if request? == IPV6 { AddressFamily::INET6 } else { AddressFamily::INET };
        let socket = net::socket(family, SocketType::STREAM, None);
        let sockets: Vec<_> = socket.iter().map(AsFd::as_fd).collect();
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut passed = SendAncillaryBuffer::new(&mut space);
        passed.push(SendAncillaryMessage::ScmRights(&sockets));
        net::sendmsg(io::stdin(), &[IoSlice::new(&[0])], &mut passed, SendFlags::NOSIGNAL)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::sandbox::{OWN_PROGRAM, Sandbox, Scratch, View};

    #[test]
    fn its_sockets_lead_to_the_sandbox_only() {
        if std::env::current_exe().unwrap() == Path::new(OWN_PROGRAM) {
            return broker_sockets().unwrap();
        }
        let outside = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let port = outside.local_addr().unwrap().port();
        let spawn = || Sandbox::spawn_with_broker(View::headless(), "sleep 60", Scratch::new().unwrap()).unwrap();
        // The sandbox outlives the thread that asked for it.
        let (sandbox, broker) = std::thread::spawn(spawn).join().unwrap();
        assert!(broker.connect(port).is_err());
        let inside = broker.listen(port).unwrap();
        let client = broker.connect(port).unwrap();
        assert_eq!(inside.accept().unwrap().1, client.local_addr().unwrap());
        drop(sandbox);
        assert!(broker.connect(port).is_err());
    }
}
