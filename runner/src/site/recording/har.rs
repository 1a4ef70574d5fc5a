//! Reads a HAR file, as browsers and Playwright write it.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Deserialize;
use url::Url;

use super::Exchange;
use crate::files;
use crate::site::Response;

const MOST_MIB: u64 = 256;
const NOT_MODIFIED: u16 = 304;

/// They describe how the recorded bytes travelled, not what they are.
#[rustfmt::skip]
const TRANSPORT_HEADERS: &[&str] = &[
    "content-encoding", "content-length", "transfer-encoding", "connection", "keep-alive", "alt-svc",
    "strict-transport-security",
];

#[derive(Deserialize)]
struct Har {
    log: Log,
}

#[derive(Deserialize)]
struct Log {
    entries: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    request: Asked,
    response: Option<Answered>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Asked {
    method: String,
    url: String,
    post_data: Option<Content>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Answered {
    status: i64,
    headers: Vec<Header>,
    content: Content,
}

#[derive(Deserialize)]
struct Header {
    name: String,
    value: String,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Content {
    mime_type: Option<String>,
    text: Option<String>,
    encoding: Option<String>,
}

pub(super) fn read(path: &Path) -> Result<Vec<Exchange>> {
    let bytes = files::bytes_of(path, MOST_MIB)?;
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    // The parser's own message may quote the file, which often holds secrets.
    let har: Har = serde_json::from_slice(json).map_err(|error| {
        anyhow::anyhow!("it is not a HAR file (see line {}, column {})", error.line(), error.column())
    })?;
    let exchanges = har.log.entries.into_iter().filter_map(|entry| entry.exchange().transpose());
    let exchanges = exchanges.collect::<Result<Vec<_>>>()?;
    ensure!(!exchanges.is_empty(), "it holds no answered request");
    Ok(exchanges)
}

impl Entry {
    /// Gives `None` for a request that failed, or whose answer cannot be given again.
    fn exchange(self) -> Result<Option<Exchange>> {
        let (Ok(url), Some(answered)) = (Url::parse(&self.request.url), self.response) else { return Ok(None) };
        let status = match u16::try_from(answered.status) {
            // The browser that gets this answer has nothing in its cache.
            Ok(NOT_MODIFIED) if answered.content.text.is_some() => 200,
            Ok(status @ 200..600) if status != NOT_MODIFIED => status,
            _ => return Ok(None),
        };
        let damaged = || format!("a body of {} is not valid base64", url.path());
        let mut response = Response::new(status, answered.content.bytes().with_context(damaged)?);
        for Header { name, value } in answered.headers {
            let name = name.to_lowercase();
            if !name.starts_with(':') && !name.starts_with("access-control-") && !TRANSPORT_HEADERS.contains(&&*name) {
                // Several cookies may share one header, a line each.
                response.headers.extend(value.lines().map(|line| (name.clone(), line.to_owned())));
            }
        }
        if let (None, Some(kind)) = (response.header("content-type"), &answered.content.mime_type) {
            response = response.with("content-type", kind);
        }
        let body = self.request.post_data.unwrap_or_default().bytes().with_context(damaged)?;
        Ok(Some(Exchange { method: self.request.method, url, body, response }))
    }
}

impl Content {
    fn bytes(&self) -> Result<Vec<u8>> {
        let text = self.text.as_deref().unwrap_or_default();
        Ok(match self.encoding.as_deref() {
            Some("base64") => STANDARD.decode(text.split_whitespace().collect::<String>())?,
            _ => text.into(),
        })
    }
}
