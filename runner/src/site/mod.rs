//! A web application: where its pages come from, and what answers each request that they make.

mod caution;
mod exits;
mod folder;
mod gateway;
mod hosts;
mod http;
mod rate;
mod recording;
mod relay;
mod servers;
mod socks;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use url::Url;

pub(crate) use self::exits::Exits;
use self::exits::Way;
pub(crate) use self::folder::{Folder, find_index};
pub(crate) use self::gateway::Gateway;
pub(crate) use self::hosts::{Hosts, is_loopback};
pub(crate) use self::http::{Request, Response};
pub(crate) use self::rate::RateLimit;
pub(crate) use self::recording::Recording;
pub(crate) use self::servers::Servers;
use crate::subject::Program;

#[derive(Debug)]
pub(crate) struct Site {
    /// The start page.
    pub url: Url,
    pub is_live: bool,
    /// It is live, and the user has not allowed what looks destructive.
    pub is_cautious: bool,
    pub source: Source,
    surroundings: Arc<Surroundings>,
}

/// Where the application's own pages come from.
#[derive(Debug)]
pub(crate) enum Source {
    Files(Folder),
    Server(Program),
    Live,
}

/// What stands behind both sides.
#[derive(Debug, Default)]
pub(crate) struct Surroundings {
    pub api: Option<Api>,
    pub recording: Option<Recording>,
    pub allowed: Vec<Hosts>,
    pub ignored: Vec<String>,
    pub rate: RateLimit,
    pub allows_destructive: bool,
}

#[derive(Debug)]
pub(crate) struct Api {
    pub program: Program,
    pub url: Url,
}

/// What becomes of a request.
#[derive(Debug, PartialEq)]
pub(crate) enum Route {
    /// From the folder, redirects and single-page routes included.
    File(Response),
    /// From the HAR file.
    Recorded(Response),
    /// The browser goes on, through the gateway. A later instant is the rate limit.
    Forward { not_before: Instant },
    /// The folder has no such file, and no back end stands behind it.
    NotFound(Response),
    /// It would change or delete something on a live server.
    Withheld,
    /// Nothing stands behind that host.
    Unreachable,
}

impl Site {
    pub fn new(url: Url, source: Source, surroundings: Arc<Surroundings>) -> Self {
        let is_live = matches!(source, Source::Live);
        Self { url, is_live, is_cautious: is_live && !surroundings.allows_destructive, source, surroundings }
    }

    /// Starts one tour's servers, without waiting for them.
    pub fn start(&self) -> Result<Servers> {
        let mut servers = Servers::default();
        let mut other_ports = None;
        // The first exit that fits is taken.
        if let Some(api) = &self.surroundings.api {
            let port = hosts::port(&api.url);
            let door = servers.start("an API", &api.program, port)?;
            servers.add_exit(Hosts::loopback(Some(port)), Way::Inside(door.clone()));
            if matches!(self.source, Source::Files(_)) {
                servers.add_exit(Hosts::of(&self.url), Way::ToPort(door, port));
            }
        }
        match &self.source {
            Source::Files(_) => {}
            Source::Server(program) => {
                let port = hosts::port(&self.url);
                let door = servers.start("a server", program, port)?;
                servers.add_exit(Hosts::loopback(Some(port)), Way::Inside(door.clone()));
                other_ports = Some(door);
            }
            Source::Live => servers.add_exit(Hosts::of(&self.url), Way::Outside),
        }
        for hosts in &self.surroundings.allowed {
            servers.add_exit(hosts.clone(), Way::Outside);
        }
        if let Some(door) = other_ports {
            servers.add_exit(Hosts::loopback(None), Way::Inside(door));
        }
        Ok(servers)
    }

    pub fn route(&self, request: &Request<'_>) -> Route {
        let url = request.url;
        match &self.source {
            Source::Files(folder) if self.is_own(url) || self.is_sibling(url) => self.route_to_folder(folder, request),
            Source::Server(_) if Hosts::loopback(Some(hosts::port(&self.url))).has(url) => forward_now(),
            Source::Live if self.is_own(url) => self.route_outside(request),
            _ if self.api_url().is_some_and(|api| Hosts::loopback(Some(hosts::port(api))).has(url)) => forward_now(),
            // A development server may hand out its scripts on a second port.
            Source::Server(_) if is_loopback(url) && !self.is_allowed(url) => {
                self.recorded(request).filter(|answer| !answer.is_code()).map_or_else(forward_now, Route::Recorded)
            }
            _ => match self.recorded(request) {
                Some(answer) => Route::Recorded(answer),
                None if self.is_allowed(url) => self.route_outside(request),
                None => Route::Unreachable,
            },
        }
    }

    /// Whether it is on the application's origin.
    pub fn is_own(&self, url: &Url) -> bool {
        url.origin() == self.url.origin()
    }

    /// Whether it is on a host of `--allow-host`.
    pub fn is_allowed(&self, url: &Url) -> bool {
        self.surroundings.allowed.iter().any(|hosts| hosts.has(url))
    }

    /// Whether `--ignore-request` names it.
    pub fn ignores(&self, url: &str) -> bool {
        self.surroundings.ignored.iter().any(|text| url.contains(text))
    }

    fn route_to_folder(&self, folder: &Folder, request: &Request<'_>) -> Route {
        if let Some(file) = folder.answer(request) {
            return Route::File(file);
        }
        // A recorded script would cover for one that the build has lost.
        let recorded = self.surroundings.recording.as_ref().and_then(|recording| recording.answer_by_path(request));
        match recorded.filter(|answer| !answer.is_code()) {
            Some(answer) => Route::Recorded(answer),
            None if self.api_url().is_some() && self.is_own(request.url) => forward_now(),
            None if self.is_allowed(request.url) => self.route_outside(request),
            None => Route::NotFound(Response::refusal(request)),
        }
    }

    fn route_outside(&self, request: &Request<'_>) -> Route {
        if self.is_cautious && caution::destroys(request) {
            return Route::Withheld;
        }
        Route::Forward { not_before: self.surroundings.rate.reserve(Instant::now()) }
    }

    /// Whether it is another origin that serves the same folder.
    fn is_sibling(&self, url: &Url) -> bool {
        url.domain().is_some_and(|name| name.ends_with(".localhost"))
            && hosts::port(url) == hosts::port(&self.url)
            && self.api_url().is_none_or(|api| api.origin() != url.origin())
    }

    pub fn api_url(&self) -> Option<&Url> {
        self.surroundings.api.as_ref().map(|api| &api.url)
    }

    fn recorded(&self, request: &Request<'_>) -> Option<Response> {
        self.surroundings.recording.as_ref()?.answer(request)
    }
}

fn forward_now() -> Route {
    Route::Forward { not_before: Instant::now() }
}
