//! The page's requests: where each goes, and what of it is compared.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;
use std::time::Instant;

use base64::prelude::*;
use patchwalk_core::state::{Incident, IncidentKind};
use serde_json::json;
use url::Url;

use super::address::request_name;
use super::connection::Connection;
use super::guard::Guard;
use super::payload::Payload;
use super::protocol::{self, Event, Load, PausedRequest};
use crate::privacy::tokens;
use crate::site::{Request, Response, Route, Site};

/// Without an answer to these, a page cannot do its work.
const VITAL: &[&str] = &["XHR", "Fetch", "EventSource", "Script"];
/// An application that signs each request makes new ones without end.
const MAX_TOKENS: usize = 200;
/// Where the page's script leads a socket that may not be opened.
const NOWHERE: &str = "withheld.invalid";

pub(super) struct Traffic<'a> {
    /// An application with its own browser has none.
    site: Option<&'a Site>,
    /// The requests under way, by the page's id for them: their method and address.
    open: HashMap<String, (String, Url)>,
    /// The requests that wait for the rate limit.
    held: Vec<(Instant, String)>,
    /// The requests that were given the user's password.
    authenticated: BTreeSet<String>,
    pub guard: Guard,
    pub incidents: Vec<Incident>,
    /// Those that requests have carried. A page may show or log them with no name beside them.
    pub tokens: BTreeSet<String>,
    /// The files of the site's folder that were asked for.
    pub served: BTreeSet<PathBuf>,
}

impl<'a> Traffic<'a> {
    pub fn new(site: Option<&'a Site>) -> Self {
        let (open, held, authenticated, guard, incidents, tokens, served) = Default::default();
        Self { site, open, held, authenticated, guard, incidents, tokens, served }
    }

    /// Gives false if the request was for a page outside the application.
    pub fn direct(&mut self, paused: &PausedRequest, is_for_a_tab: bool, connection: &mut Connection) -> bool {
        let PausedRequest { request_id: id, request: sent, resource_type: kind, .. } = paused;
        let Ok(url) = Url::parse(&sent.url) else {
            connection.send("", "Fetch.failRequest", json!({"requestId": id, "errorReason": "Failed"}));
            return true;
        };
        let protocol::Request { method, headers, post_data_entries: parts, .. } = sent;
        let body =
            Vec::from_iter(parts.iter().flat_map(|part| BASE64_STANDARD.decode(&part.bytes).unwrap_or_default()));
        let request = Request { method, url: &url, headers, body: &body, is_page: kind == "Document" };
        let route = match self.site {
            Some(site) => site.route(&request, self.guard.leave_for(&request, kind)),
            None => Route::Forward { not_before: Instant::now() },
        };
        let content_type = request.header("content-type").unwrap_or_default();
        let payload = Payload::parse(url.query().unwrap_or_default(), content_type, &body);
        self.learn_tokens(headers, &payload);
        if !matches!(route, Route::File(_)) {
            self.note_sending(&request, &payload, kind, route == Route::Withheld);
        }
        let is_foreign = self.site.is_some_and(|site| !site.is_own(&url) && !site.is_allowed(&url));
        if request.is_page && is_for_a_tab && is_foreign && !matches!(route, Route::File(_)) {
            self.note_launch("browser", &format!("{url}{}", sent.url_fragment));
            // An answer with no content leaves the tab where it is.
            respond(id, Response { status: 204, headers: Vec::new(), body: Vec::new(), file: None }, connection);
            return false;
        }
        let is_vital = VITAL.contains(&kind.as_str()) || (request.is_page && method != "GET");
        match route {
            Route::File(mut response) | Route::Recorded(mut response) => {
                self.served.extend(response.file.take());
                respond(id, response, connection);
            }
            Route::Forward { not_before } => self.held.push((not_before, id.clone())),
            Route::NotFound(response) => {
                self.note_failure(method, &url, is_vital, &format!("status {}", response.status));
                respond(id, response, connection);
            }
            Route::Withheld => {
                self.note_withholding(self.guard.withholding(&request, kind), method, &url);
                connection.send("", "Fetch.failRequest", json!({"requestId": id, "errorReason": "Aborted"}));
            }
            Route::Unreachable => {
                self.note_failure(method, &url, is_vital, "no connection");
                connection.send("", "Fetch.failRequest", json!({"requestId": id, "errorReason": "NameNotResolved"}));
            }
        }
        true
    }

    /// Answers a challenge of HTTP authentication. A wrong password would be asked for without end, so only once.
    pub fn authenticate(&mut self, paused: &PausedRequest, connection: &mut Connection) {
        let login = self.site.zip(Url::parse(&paused.request.url).ok()).and_then(|(site, url)| site.login_for(&url));
        let answer = match login.filter(|_| self.authenticated.insert(paused.request_id.clone())) {
            Some((user, password)) => json!({"response": "ProvideCredentials", "username": user, "password": password}),
            None => json!({"response": "CancelAuth"}),
        };
        let answer = json!({"requestId": paused.request_id, "authChallengeResponse": answer});
        connection.send("", "Fetch.continueWithAuth", answer);
    }

    /// Lets the requests go whose time has come, and says whether others still wait.
    pub fn release(&mut self, connection: &mut Connection) -> bool {
        let now = Instant::now();
        for (_, id) in self.held.extract_if(.., |(due, _)| *due <= now) {
            connection.send("", "Fetch.continueRequest", json!({"requestId": id}));
        }
        !self.held.is_empty()
    }

    /// Follows a page's `Network` events.
    pub fn observe(&mut self, event: &Event) {
        let is_vital = |load: &Load| VITAL.contains(&load.r#type.as_str());
        let (id, is_vital, cause) = match event {
            Event::RequestSent(load) => {
                return self.note_opening(&load.request_id, &load.request.method, &load.request.url);
            }
            Event::SocketCreated(socket) => return self.note_opening(&socket.request_id, "GET", &socket.url),
            Event::ResponseReceived(load) if load.response.status >= 400 => {
                let cause = format!("status {}", load.response.status);
                (&load.request_id, is_vital(load) && is_from_a_stand_in(&load.response), cause)
            }
            Event::ResponseReceived(load) => {
                // A page may renew its token, and ask again.
                let name = self.open.get(&load.request_id).and_then(|(method, url)| self.name(method, url));
                return self.incidents.retain(|known| !(known.is_refusal() && Some(&known.name) == name.as_ref()));
            }
            Event::LoadingFailed(load) if !load.canceled && load.error_text != "net::ERR_ABORTED" => {
                let cause = load.error_text.as_str();
                let is_unreachable =
                    ["SOCKS", "NAME_NOT_RESOLVED", "DISCONNECTED", "REFUSED"].iter().any(|sign| cause.contains(sign));
                (
                    &load.request_id,
                    (is_unreachable || cause.contains("FILE_NOT_FOUND")) && is_vital(load),
                    if is_unreachable { "no connection" } else { cause }.to_owned(),
                )
            }
            Event::SocketMessageSent(socket) => {
                return self.note_message(&socket.request_id, &socket.response.payload_data);
            }
            Event::SocketFailed(socket) => (&socket.request_id, true, "no connection".to_owned()),
            Event::LoadingFinished(load) | Event::LoadingFailed(load) => {
                return drop(self.open.remove(&load.request_id));
            }
            _ => return,
        };
        if let Some((method, url)) = self.open.remove(id) {
            self.note_failure(&method, &url, is_vital, &cause);
        }
    }

    fn note_opening(&mut self, id: &str, method: &str, url: &str) {
        let is_followed = |url: &Url| !["data", "blob"].contains(&url.scheme()) && url.host_str() != Some(NOWHERE);
        let url = Url::parse(url).ok().filter(is_followed);
        self.open.extend(url.map(|url| (id.to_owned(), (method.to_owned(), url))));
    }

    /// Notes that the page asked for another program: a browser for another site, a mail program, a printer.
    pub fn note_launch(&mut self, name: &str, arguments: &str) {
        // Whether the second half of a double click follows a link again is a race.
        if self.incidents.last().is_none_or(|last| last.kind != IncidentKind::Launch || last.message != arguments) {
            self.note(IncidentKind::Launch, name.to_owned(), arguments.to_owned());
        }
    }

    /// Notes a message that the page's script has kept from a real host.
    pub fn note_held_message(&mut self, url: &str, message: &str) {
        let Ok(url) = Url::parse(url) else { return };
        let withholding = self.guard.withholding_of_message(message);
        if let Some(name) = self.name("WebSocket", &url) {
            let kind = if self.guard.is_shut() { IncidentKind::Submission } else { IncidentKind::Query };
            self.note(kind, name, Payload::parse("", "", message.as_bytes()).words());
        }
        self.note_withholding(withholding, "WebSocket", &url);
    }

    fn note_withholding(&mut self, kind: IncidentKind, method: &str, url: &Url) {
        let incident = self.name(method, url).map(|name| Incident::new(kind, name, ""));
        self.incidents.extend(incident.filter(|incident| !self.incidents.contains(incident)));
    }

    fn learn_tokens(&mut self, headers: &BTreeMap<String, String>, payload: &Payload) {
        let in_headers = headers.iter().flat_map(|(name, value)| {
            // A cookie's own name says whether it is a session or the user's choice of a theme.
            let is_cookie = name.eq_ignore_ascii_case("cookie");
            value.split([' ', ';']).map(move |word| word.split_once('=').filter(|_| is_cookie).unwrap_or((name, word)))
        });
        let telling = in_headers.chain(payload.fields()).filter(|(name, value)| tokens::is_telling(name, value));
        let room = MAX_TOKENS.saturating_sub(self.tokens.len());
        self.tokens.extend(telling.take(room).map(|(_, value)| value.to_owned()));
    }

    fn note_sending(&mut self, request: &Request<'_>, payload: &Payload, kind: &str, is_withheld: bool) {
        let is_asset = request.is_for_an_asset();
        let kind = match request.method {
            // No answer will show what it did.
            "GET" | "HEAD" if is_withheld && !is_asset => IncidentKind::Submission,
            "GET" if matches!(kind, "XHR" | "Fetch") && !is_asset => IncidentKind::Query,
            "GET" | "HEAD" | "OPTIONS" => return,
            _ if kind == "CSPViolationReport" => return,
            _ => IncidentKind::Submission,
        };
        if let Some(name) = self.name(request.method, request.url) {
            let own = request.headers.keys().map(|name| name.to_lowercase()).filter(|name| !is_the_browsers(name));
            let detail = Vec::from_iter(BTreeSet::from_iter(own)).join("\n");
            self.incidents.push(Incident { kind, name, message: payload.words(), detail });
        }
    }

    /// Heartbeats come at their own times, so messages are compared as queries are: not by their number.
    fn note_message(&mut self, socket: &str, message: &str) {
        let name = self.open.get(socket).and_then(|(_, url)| self.name("WebSocket", url));
        if let Some(name) = name {
            self.note(IncidentKind::Query, name, Payload::parse("", "", message.as_bytes()).words());
        }
    }

    fn note_failure(&mut self, method: &str, url: &Url, is_vital: bool, cause: &str) {
        // The browser asks for this by itself, and only now and then.
        let name = self.name(method, url).filter(|_| !url.path().ends_with("favicon.ico") && method != "OPTIONS");
        let is_known =
            |name: &String| self.incidents.iter().any(|known| known.kind.is_failed_request() && known.name == *name);
        if let Some(name) = name.filter(|name| !is_known(name)) {
            self.note(
                if is_vital { IncidentKind::Unanswered } else { IncidentKind::FailedRequest },
                name,
                cause.to_owned(),
            );
        }
    }

    /// It is none for a request that the user does not care about.
    fn name(&self, method: &str, url: &Url) -> Option<String> {
        let is_ignored = self.site.is_some_and(|site| site.ignores(url.as_str()));
        (!is_ignored).then(|| request_name(method, url, self.site.is_some_and(|site| is_at_home(site, url))))
    }

    fn note(&mut self, kind: IncidentKind, name: String, message: String) {
        self.incidents.push(Incident { kind, name, message, detail: String::new() });
    }
}

/// Whether the browser adds a header, or leaves it out, as it sees fit.
fn is_the_browsers(header: &str) -> bool {
    let beginnings = ["accept", "sec-", "if-", "content-", "cache-", "upgrade-"];
    ["cookie", "origin", "referer", "user-agent", "pragma", "priority"].contains(&header)
        || beginnings.iter().any(|beginning| header.starts_with(beginning))
}

/// A socket has a scheme of its own.
fn is_at_home(site: &Site, url: &Url) -> bool {
    (url.host(), url.port()) == (site.url.host(), site.url.port())
}

/// Whether an error comes from a file server or a proxy that has no API behind it. An API explains itself in data.
fn is_from_a_stand_in(response: &protocol::Response) -> bool {
    let kind = &response.mime_type;
    match response.status {
        404 | 405 | 501..=504 => !kind.contains("json") && !kind.ends_with("/xml"),
        // The proxies of development servers say this when they cannot connect.
        500 => kind == "text/plain",
        _ => false,
    }
}

fn respond(id: &str, response: Response, connection: &mut Connection) {
    let headers: Vec<_> = response.headers.iter().map(|(name, value)| json!({"name": name, "value": value})).collect();
    // The browser knows no phrase for some codes, and then refuses them.
    let mut answer =
        json!({"requestId": id, "responseCode": response.status, "responseHeaders": headers, "responsePhrase": " "});
    answer["body"] = BASE64_STANDARD.encode(response.body).into();
    connection.send("", "Fetch.fulfillRequest", answer);
}
