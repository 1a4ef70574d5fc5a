//! Reads a HAR file, as browsers and Playwright write it.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Deserialize;
use url::Url;

use super::Exchange;
use super::attachments::Attachments;
use crate::site::Response;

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
#[serde(default, rename_all = "camelCase")]
struct Answered {
    status: i64,
    headers: Vec<Header>,
    content: Content,
    body_size: Option<f64>,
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
    /// It is -1 if the recorder did not look.
    size: Option<f64>,
    /// Where Playwright has put the body instead.
    #[serde(rename = "_file")]
    file: Option<String>,
}

pub(super) fn read(path: &Path) -> Result<Vec<Exchange>> {
    let (json, mut attachments) = Attachments::open(path)?;
    // The parser's own message may quote the file, which often holds secrets.
    let har: Har = serde_json::from_str(json.trim_start_matches('\u{feff}')).map_err(|error| {
        anyhow::anyhow!("it is not a HAR file (see line {}, column {})", error.line(), error.column())
    })?;
    let exchanges = har.log.entries.into_iter().filter_map(|entry| entry.exchange(&mut attachments).transpose());
    let exchanges = exchanges.collect::<Result<Vec<_>>>()?;
    ensure!(!exchanges.is_empty(), "it holds no answered request");
    ensure!(exchanges.iter().any(|exchange| exchange.response.is_some()), "it was saved without the answers' bodies");
    Ok(exchanges)
}

impl Entry {
    /// Gives `None` for a request that failed, or whose answer cannot be given again.
    fn exchange(self, attachments: &mut Attachments) -> Result<Option<Exchange>> {
        let (Ok(url), Some(answered)) = (Url::parse(&self.request.url), self.response) else { return Ok(None) };
        let status = match u16::try_from(answered.status) {
            // The browser that gets this answer has nothing in its cache.
            Ok(NOT_MODIFIED) if answered.content.text.is_some() || answered.content.file.is_some() => 200,
            Ok(status @ 200..600) if status != NOT_MODIFIED => status,
            _ => return Ok(None),
        };
        let damaged = || format!("a body of {} cannot be read", url.path());
        let mut response = Response::new(status, answered.content.bytes(attachments).with_context(damaged)?);
        let can_have_a_body = !self.request.method.eq_ignore_ascii_case("HEAD") && !matches!(status, 204 | 205 | 300..);
        let is_whole = !(response.body.is_empty() && can_have_a_body && answered.had_a_body());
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
        let body = self.request.post_data.unwrap_or_default().bytes(attachments).with_context(damaged)?;
        Ok(Some(Exchange { method: self.request.method, url, body, response: is_whole.then_some(response) }))
    }
}

impl Answered {
    fn had_a_body(&self) -> bool {
        let length = self.headers.iter().find(|header| header.name.eq_ignore_ascii_case("content-length"));
        let length = length.and_then(|header| header.value.trim().parse().ok());
        let sizes = Vec::from_iter(
            [self.content.size, length, self.body_size].into_iter().flatten().filter(|size| *size >= 0.0),
        );
        let is_typed = self.content.mime_type.as_ref().is_some_and(|kind| kind.contains('/'));
        let is_unknown = sizes.is_empty() && is_typed && self.content.text.is_none();
        is_unknown || sizes.iter().any(|size| *size > 0.0)
    }
}

impl Content {
    fn bytes(&self, attachments: &mut Attachments) -> Result<Vec<u8>> {
        if let Some(name) = &self.file {
            return attachments.read(name);
        }
        let text = self.text.as_deref().unwrap_or_default();
        Ok(match self.encoding.as_deref() {
            Some("base64") => STANDARD.decode(text.split_whitespace().collect::<String>())?,
            _ => text.into(),
        })
    }
}
