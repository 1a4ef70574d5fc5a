//! A server outside every sandbox, which stands for a real host.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{fs, thread};

/// Serves a folder on the loopback address, and notes every request.
pub struct Server {
    pub address: SocketAddr,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Server {
    pub fn of(folder: PathBuf) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let server = Self { address: listener.local_addr().unwrap(), requests: Arc::default() };
        let log = Arc::downgrade(&server.requests);
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (Some(log), folder) = (log.upgrade(), folder.clone()) else { return };
                // A browser opens connections that it may never use.
                thread::spawn(move || answer(&stream, &folder, &log));
            }
        });
        server
    }

    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Each as `GET /path`.
    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }
}

fn answer(mut stream: &TcpStream, folder: &Path, log: &Mutex<Vec<String>>) -> Option<()> {
    let lines = BufReader::new(stream).lines().map_while(Result::ok);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let mut words = head.first()?.split([' ', '?']);
    let (method, path) = (words.next()?, words.next()?);
    log.lock().unwrap().push(format!("{method} {path}"));

    let body = fs::read_to_string(folder.join(if path == "/" { "index.html" } else { &path[1..] })).unwrap_or_default();
    let kind = if path.ends_with(".js") { "text/javascript" } else { "text/html" };
    let headers = format!("content-type: {kind}\r\naccess-control-allow-origin: *\r\nconnection: close");
    write!(stream, "HTTP/1.1 200 OK\r\n{headers}\r\ncontent-length: {}\r\n\r\n{body}", body.len()).ok()
}
