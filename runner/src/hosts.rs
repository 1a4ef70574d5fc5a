//! Sets of hosts and ports.

use std::fmt;
use std::str::FromStr;

use url::{Host, Url};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Hosts {
    names: Names,
    /// Every port, if absent.
    port: Option<u16>,
}

#[derive(Clone, Debug, PartialEq)]
enum Names {
    One(String),
    /// Those with this ending, which starts with a dot.
    Below(String),
    /// Every name that a machine has for itself.
    Loopback,
}

impl Hosts {
    pub(crate) fn of(url: &Url) -> Self {
        Self { names: Names::One(url.host_str().unwrap_or_default().to_owned()), port: Some(port(url)) }
    }

    pub(crate) fn loopback(port: Option<u16>) -> Self {
        Self { names: Names::Loopback, port }
    }

    pub(crate) fn has(&self, url: &Url) -> bool {
        url.host().is_some_and(|host| self.contains(&host.to_owned(), port(url)))
    }

    /// A regular expression for their `host:port`.
    pub(crate) fn pattern(&self) -> String {
        let name = match &self.names {
            Names::One(name) => regex::escape(name),
            Names::Below(ending) => format!(".+{}", regex::escape(ending)),
            Names::Loopback => r"((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])".to_owned(),
        };
        format!("{name}:{}", self.port.map_or(r"\d+".to_owned(), |port| port.to_string()))
    }

    pub(crate) fn contains(&self, host: &Host, port: u16) -> bool {
        let has_name = match &self.names {
            Names::One(name) => host.to_string() == *name,
            Names::Below(ending) => matches!(host, Host::Domain(name) if name.ends_with(ending)),
            Names::Loopback => names_this_machine(host),
        };
        has_name && self.port.is_none_or(|own| own == port)
    }
}

impl fmt::Display for Hosts {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.names {
            Names::One(name) => write!(formatter, "{name}")?,
            Names::Below(ending) => write!(formatter, "*{ending}")?,
            Names::Loopback => write!(formatter, "localhost")?,
        }
        self.port.map_or(Ok(()), |port| write!(formatter, ":{port}"))
    }
}

/// Takes `HOST`, `HOST:PORT`, `*.HOST` or a URL.
impl FromStr for Hosts {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let wrong = || "write it as api.example.com, localhost:3000 or *.example.com".to_owned();
        let text = text.trim();
        let (scheme, rest) = text.split_once("://").map_or((None, text), |(scheme, rest)| (Some(scheme), rest));
        let below = rest.strip_prefix("*.").or_else(|| rest.strip_prefix('.'));
        // A scheme that is not known has no default port, so a written :80 is kept.
        let url = Url::parse(&format!("{}://{}", scheme.unwrap_or("any"), below.unwrap_or(rest)));
        let url = url.map_err(|_| wrong())?;
        let host = url.host_str().and_then(|host| Host::parse(host).ok()).ok_or_else(wrong)?;
        let names = match (&host, below) {
            (Host::Domain(name), _) if name.contains(['*', ',']) => return Err(wrong()),
            (Host::Domain(name), Some(_)) => Names::Below(format!(".{name}")),
            (_, Some(_)) => return Err(wrong()),
            (_, None) => Names::One(host.to_string()),
        };
        Ok(Self { names, port: url.port_or_known_default() })
    }
}

pub(crate) fn is_loopback(url: &Url) -> bool {
    Hosts::loopback(None).has(url)
}

pub(crate) fn port(url: &Url) -> u16 {
    url.port_or_known_default().unwrap_or_default()
}

pub(crate) fn names_this_machine(host: &Host) -> bool {
    match host {
        Host::Domain(name) => name == "localhost" || name.ends_with(".localhost"),
        Host::Ipv4(address) => address.is_loopback() || address.is_unspecified(),
        Host::Ipv6(address) => address.is_loopback() || address.is_unspecified(),
    }
}
