//! An HTTP proxy between this machine and the real hosts.

use std::env;
use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::sync::Once;
use std::time::Duration;

use base64::prelude::*;
use percent_encoding::percent_decode_str;
use url::{Host, Url};

use crate::failure::Failure;
use crate::hosts::{self, Hosts, names_this_machine};

const ANSWER_LIMIT: Duration = Duration::from_secs(30);
const LONGEST_ANSWER: usize = 16 << 10;

#[derive(Clone, Debug)]
pub(crate) struct Proxy {
    url: Url,
    /// Set if it comes from the environment: the names of `no_proxy`.
    exceptions: Option<Vec<String>>,
}

impl Proxy {
    /// No error quotes the text, which may hold a password.
    pub fn parse(text: &str) -> Result<Self, Failure> {
        let text = text.trim();
        let url = Url::parse(&if text.contains("://") { text.to_owned() } else { format!("http://{text}") });
        let wrong = || Failure::new("--proxy is not the address of an HTTP proxy", "write it as http://proxy:3128");
        Ok(Self { url: url.ok().filter(|url| url.scheme() == "http").ok_or_else(wrong)?, exceptions: None })
    }

    pub fn of_the_environment() -> Option<Self> {
        let setting = |name: &str| env::var(name).or_else(|_| env::var(name.to_uppercase())).unwrap_or_default();
        let exceptions = setting("no_proxy").split([',', ' ']).map(str::to_owned).collect();
        Some(Self { exceptions: Some(exceptions), ..Self::parse(&setting("https_proxy")).ok()? })
    }

    /// That of the environment is for HTTPS alone.
    pub(super) fn serves(&self, host: &Host, port: u16, is_https: bool) -> bool {
        let Some(exceptions) = &self.exceptions else { return true };
        let spellings = exceptions.iter().flat_map(|name| [name.clone(), format!("*.{name}")]);
        let is_exempt = exceptions.iter().any(|name| name == "*")
            || spellings.flat_map(|name| name.parse::<Hosts>()).any(|hosts| hosts.contains(host, port));
        is_https && !is_exempt && !names_this_machine(host)
    }

    pub(super) fn address(&self) -> (Host, u16) {
        (self.url.host().expect("an http URL has a host").to_owned(), hosts::port(&self.url))
    }

    /// Makes a connection to the proxy lead to a host.
    pub(super) fn tunnel(&self, mut stream: TcpStream, host: &Host, port: u16) -> io::Result<TcpStream> {
        let login = format!("{}:{}", self.url.username(), self.url.password().unwrap_or_default());
        let authorization = match BASE64_STANDARD.encode(Vec::from_iter(percent_decode_str(&login))) {
            _ if self.url.username().is_empty() => String::new(),
            encoded => format!("Proxy-Authorization: Basic {encoded}\r\n"),
        };
        let request = format!("CONNECT {host}:{port} HTTP/1.1\r\nHost: {host}:{port}\r\n{authorization}\r\n");
        stream.write_all(request.as_bytes())?;
        stream.set_read_timeout(Some(ANSWER_LIMIT))?;
        let status = read_status(&mut stream)?;
        if !(200..300).contains(&status) {
            // The browser would only say that the host cannot be reached.
            static TOLD: Once = Once::new();
            TOLD.call_once(|| eprintln!("note: the proxy refuses a tunnel to {host}:{port}, with status {status}"));
            return Err(io::ErrorKind::ConnectionRefused.into());
        }
        stream.set_read_timeout(None).map(|()| stream)
    }
}

/// Reads the head of an answer and no more, since what follows is the host's.
fn read_status(stream: &mut impl Read) -> io::Result<u16> {
    let (mut head, mut byte) = (Vec::new(), [0]);
    while !head.ends_with(b"\r\n\r\n") && !head.ends_with(b"\n\n") && head.len() < LONGEST_ANSWER {
        stream.read_exact(&mut byte)?;
        head.extend(byte);
    }
    let status = String::from_utf8_lossy(&head).split_whitespace().nth(1).and_then(|status| status.parse().ok());
    status.filter(|_| head.starts_with(b"HTTP/")).ok_or_else(|| io::ErrorKind::InvalidData.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damaged_answer_is_never_read_past_its_head() {
        let clean = "HTTP/1.1 200 Connection established\r\nVia: a\r\n\r\n";
        assert_eq!(read_status(&mut clean.as_bytes()).unwrap(), 200);
        crate::damage::check(clean, |head| {
            let text = format!("{head}\r\n\r\nrest");
            let mut rest = text.as_bytes();
            let _ = read_status(&mut rest);
            assert!(rest.ends_with(b"rest"));
        });
    }

    #[test]
    fn that_of_the_environment_leaves_out_plain_and_exempt_hosts() {
        let exceptions = Some(["", "corp.test", ".lab.test"].map(String::from).into());
        let proxy = Proxy { exceptions, ..Proxy::parse("proxy.test:3128").unwrap() };
        let serves = |name, is_https| proxy.serves(&Host::parse(name).unwrap(), 443, is_https);
        assert!(serves("shop.test", true) && serves("mycorp.test", true) && !serves("shop.test", false));
        assert!(!["corp.test", "a.corp.test", "a.lab.test", "localhost"].iter().any(|name| serves(name, true)));
    }
}
