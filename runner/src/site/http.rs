//! Requests and responses, as the browser reports and takes them.

use std::collections::BTreeMap;
use std::path::PathBuf;

use url::Url;

/// Parts of an application. Their names and versions change with every build.
const ASSETS: &[&str] = &["js", "mjs", "css", "wasm", "map", "svg", "png", "jpg", "woff", "woff2", "html"];

pub(crate) struct Request<'a> {
    pub method: &'a str,
    pub url: &'a Url,
    pub headers: &'a BTreeMap<String, String>,
    pub body: &'a [u8],
    /// It asks for the document of a tab or a frame.
    pub is_page: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Response {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
    /// Where it lies, if it comes from a folder.
    pub file: Option<PathBuf>,
}

impl Request<'_> {
    pub(super) fn is(&self, method: &str) -> bool {
        self.method.eq_ignore_ascii_case(method)
    }

    pub(super) fn only_reads(&self) -> bool {
        self.is("GET") || self.is("HEAD")
    }

    pub fn is_for_an_asset(&self) -> bool {
        !self.is_page && self.url.path().rsplit_once('.').is_some_and(|(_, extension)| ASSETS.contains(&extension))
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }
}

impl Response {
    pub(super) fn new(status: u16, body: impl Into<Vec<u8>>) -> Self {
        Self { status, headers: Vec::new(), body: body.into(), file: None }
    }

    /// What a plain file server says if it has no answer.
    pub(super) fn refusal(request: &Request<'_>) -> Self {
        let (status, text) = if request.only_reads() { (404, "Not Found") } else { (405, "Method Not Allowed") };
        Self::new(status, text).with("content-type", "text/plain")
    }

    /// The answer that allows what a CORS preflight asks for, if the request is one.
    pub(super) fn consent(request: &Request<'_>) -> Option<Self> {
        let method = request.header("access-control-request-method").filter(|_| request.is("OPTIONS"))?;
        let headers = request.header("access-control-request-headers").unwrap_or("*");
        let consent = Self::new(204, "").with("access-control-allow-methods", method);
        Some(consent.with("access-control-allow-headers", headers).open_to_origin(request))
    }

    /// Lets the page read it, whatever its origin.
    pub(super) fn open_to_origin(self, request: &Request<'_>) -> Self {
        let names = self.headers.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", ");
        self.with("access-control-allow-origin", request.header("origin").unwrap_or("*"))
            .with("access-control-allow-credentials", "true")
            .with("access-control-expose-headers", &names)
    }

    pub(super) fn with(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.to_owned(), value.to_owned()));
        self
    }

    pub(super) fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// Whether it is a part of an application, rather than data for one.
    pub(super) fn is_code(&self) -> bool {
        let kind = self.header("content-type").unwrap_or_default().to_lowercase();
        ["javascript", "ecmascript", "text/css", "application/wasm"].iter().any(|code| kind.contains(code))
    }
}
