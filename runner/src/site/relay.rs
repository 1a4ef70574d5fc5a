//! Accepts connections, and joins each to another.

use std::io::{self, Read};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::Duration;

use rustix::io::Errno;

/// How long to wait after a failed accept, as when there are too many open files.
const RESPITE: Duration = Duration::from_millis(20);

/// Dropping it closes the listener and every connection, which ends their threads.
pub(super) struct Relay {
    listener: TcpListener,
    open: Arc<Mutex<Arc<Connections>>>,
}

/// Dropping it closes them.
#[derive(Default)]
struct Connections(Mutex<Vec<Weak<TcpStream>>>);

impl Relay {
    /// `connect` finds the other end for a client.
    pub fn start(
        listener: TcpListener,
        connect: impl Fn(&TcpStream) -> io::Result<TcpStream> + Clone + Send + 'static,
    ) -> io::Result<Self> {
        let relay = Self { listener: listener.try_clone()?, open: Arc::default() };
        let open = Arc::clone(&relay.open);
        thread::Builder::new().name("relay".into()).spawn(move || {
            for client in listener.incoming() {
                match client {
                    Ok(client) => {
                        let (connect, group) = (connect.clone(), Arc::downgrade(&open.lock().unwrap()));
                        let _ = thread::Builder::new().spawn(move || serve(client, connect, &group));
                    }
                    // The listener was shut down.
                    Err(error) if Errno::from_io_error(&error) == Some(Errno::INVAL) => break,
                    Err(_) => thread::sleep(RESPITE),
                }
            }
        })?;
        Ok(relay)
    }

    pub fn close_connections(&self) {
        *self.open.lock().unwrap() = Arc::default();
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        let _ = rustix::net::shutdown(&self.listener, rustix::net::Shutdown::Both);
        self.close_connections();
    }
}

impl Drop for Connections {
    fn drop(&mut self) {
        for stream in self.0.lock().unwrap().iter().filter_map(Weak::upgrade) {
            let _ = stream.shutdown(Shutdown::Both);
        }
    }
}

fn serve(
    client: TcpStream,
    connect: impl Fn(&TcpStream) -> io::Result<TcpStream>,
    group: &Weak<Connections>,
) -> io::Result<()> {
    let client = enrol(client, group)?;
    let server = enrol(connect(&client)?, group)?;
    thread::scope(|scope| {
        thread::Builder::new().spawn_scoped(scope, || pass_on(&client, &server))?;
        pass_on(&server, &client)
    })
}

/// Fails if the group has been closed in the meantime.
fn enrol(stream: TcpStream, group: &Weak<Connections>) -> io::Result<Arc<TcpStream>> {
    stream.set_nodelay(true)?;
    let stream = Arc::new(stream);
    let group = group.upgrade().ok_or(io::ErrorKind::ConnectionAborted)?;
    let mut streams = group.0.lock().unwrap();
    streams.retain(|stream| stream.strong_count() > 0);
    streams.push(Arc::downgrade(&stream));
    Ok(stream)
}

/// Acknowledges at once. A server that writes its headers and its body apart would wait 40 ms in between.
struct Eager<'a>(&'a TcpStream);

impl Read for Eager<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        rustix::net::sockopt::set_tcp_quickack(self.0, true)?;
        self.0.read(buffer)
    }
}

fn pass_on(from: &TcpStream, mut to: &TcpStream) -> io::Result<()> {
    let copied = io::copy(&mut Eager(from), &mut to);
    to.shutdown(if copied.is_ok() { Shutdown::Write } else { Shutdown::Both })
}
