//! A web application: where its pages come from, and what answers each request that they make.

mod data;
mod exits;
mod folder;
mod gateway;
mod graphql;
mod http;
mod proxy;
mod rate;
mod recording;
mod relay;
mod request_intent;
mod servers;
mod socks;
mod storage;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use url::{Position, Url};

use self::data::Data;
pub(crate) use self::data::{inherit as inherit_data, migrated_database, share as share_data};
pub(crate) use self::exits::Exits;
use self::exits::Way;
pub(crate) use self::folder::{Folder, find_index};
pub(crate) use self::gateway::Gateway;
pub(crate) use self::http::{Request, Response};
pub(crate) use self::proxy::Proxy;
pub(crate) use self::rate::RateLimit;
pub(crate) use self::recording::Recording;
pub(crate) use self::request_intent::{Intent, address_of, intent_of};
pub(crate) use self::servers::Servers;
pub(crate) use self::storage::{Storage, StoredOrigin};
use crate::hosts::{self, Hosts};
use crate::sandbox::{Program, Scratch, View};

#[derive(Debug)]
pub(crate) struct Site {
    /// The start page.
    pub url: Url,
    pub is_live: bool,
    /// It has real hosts, and the user has not allowed them to be changed.
    pub is_read_only: bool,
    pub source: Source,
    /// What its server stores is handed to the next launch, if there is a restart.
    pub passes_on_data: bool,
    /// What the sandbox of its browsers has besides Chromium.
    pub browser: View,
    /// Holds that view's home.
    pub browser_home: Option<Arc<Scratch>>,
    surroundings: Arc<Surroundings>,
}

/// Where the application's own pages come from.
#[derive(Debug)]
pub(crate) enum Source {
    Files(Folder),
    Server(Box<Program>),
    Live,
}

/// What stands behind both sides.
#[derive(Debug, Default)]
pub(crate) struct Surroundings {
    pub api: Option<Api>,
    pub recording: Option<Recording>,
    /// The user and the password for HTTP authentication.
    pub login: Option<(String, String)>,
    pub proxy: Option<Proxy>,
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

/// What a request may do on a real host, by what the tour is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Leave {
    None,
    ToRead,
    Any,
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
    /// It might change something on a real host.
    Withheld,
    /// Nothing stands behind that host.
    Unreachable,
}

impl Site {
    pub fn new(url: Url, source: Source, surroundings: Arc<Surroundings>) -> Self {
        let is_live = matches!(source, Source::Live);
        let is_read_only = (is_live || !surroundings.allowed.is_empty()) && !surroundings.allows_destructive;
        Self {
            url,
            is_live,
            is_read_only,
            source,
            passes_on_data: true,
            browser: View::headless(),
            browser_home: None,
            surroundings,
        }
    }

    /// What the user must know before the first step, if these sites reach beyond their sandboxes.
    pub fn notice<'a>(sites: impl Iterator<Item = &'a Self>) -> Option<String> {
        let (mut hosts, mut is_read_only) = (Vec::new(), true);
        for site in sites {
            let own = site.is_live.then(|| site.url[Position::BeforeHost..Position::AfterPort].to_owned());
            for host in own.into_iter().chain(site.surroundings.allowed.iter().map(Hosts::to_string)) {
                hosts.extend((!hosts.contains(&host)).then_some(host));
                is_read_only = site.is_read_only;
            }
        }
        let treatment = match is_read_only {
            true => "Only the login and requests that read go there; others are withheld, and compared.",
            false => "With --allow-destructive, whatever is changed or deleted there stays so.",
        };
        let verb = if hosts.len() == 1 { "is a real host" } else { "are real hosts" };
        (!hosts.is_empty()).then(|| format!("{} {verb}. {treatment}", hosts.join(", ")))
    }

    /// A regular expression for the `host:port` of the hosts that may only be read, if there are any.
    pub fn guarded_hosts(&self) -> Option<String> {
        let own = self.is_live.then(|| Hosts::of(&self.url));
        let real: Vec<_> = own.iter().chain(&self.surroundings.allowed).map(Hosts::pattern).collect();
        let server = matches!(self.source, Source::Server(_)).then_some(&self.url);
        let inside = server.into_iter().chain(self.api_url()).map(|url| Hosts::loopback(Some(hosts::port(url))));
        let exceptions: String = inside.map(|hosts| format!("(?!{}$)", hosts.pattern())).collect();
        self.is_read_only.then(|| format!("^{exceptions}({})$", real.join("|")))
    }

    /// Starts one tour's servers, without waiting for them. `server` takes the place of the site's own.
    pub fn start(&self, server: Option<&Program>) -> Result<Servers> {
        let mut servers = Servers::default();
        let mut other_ports = None;
        let outside = |is_https| Way::Outside { proxy: self.surroundings.proxy.clone(), is_https };
        // The first exit that fits is taken.
        if let Some(api) = &self.surroundings.api {
            let port = hosts::port(&api.url);
            let broker = servers.start("an API", &api.program, port)?;
            servers.add_exit(Hosts::loopback(Some(port)), Way::Inside(broker.clone()));
            if matches!(self.source, Source::Files(_)) {
                servers.add_exit(Hosts::of(&self.url), Way::ToPort(broker, port));
            }
        }
        match &self.source {
            Source::Files(_) => {}
            Source::Server(program) => {
                let port = hosts::port(&self.url);
                let broker = servers.start("a server", server.unwrap_or(program), port)?;
                servers.follow(self.passes_on_data.then(|| Data::new(&server.unwrap_or(program).view)));
                servers.add_exit(Hosts::loopback(Some(port)), Way::Inside(broker.clone()));
                other_ports = Some(broker);
            }
            Source::Live => servers.add_exit(Hosts::of(&self.url), outside(self.url.scheme() == "https")),
        }
        for hosts in &self.surroundings.allowed {
            servers.add_exit(hosts.clone(), outside(false));
        }
        if let Some(broker) = other_ports {
            servers.add_exit(Hosts::loopback(None), Way::Inside(broker));
        }
        Ok(servers)
    }

    pub fn route(&self, request: &Request<'_>, leave: Leave) -> Route {
        let url = request.url;
        match &self.source {
            Source::Files(folder) if self.is_own(url) || self.is_sibling(url) => {
                self.route_to_folder(folder, request, leave)
            }
            Source::Server(_) if Hosts::loopback(Some(hosts::port(&self.url))).has(url) => forward_now(),
            Source::Live if self.is_own(url) => self.route_outside(request, leave),
            _ if self.api_url().is_some_and(|api| Hosts::loopback(Some(hosts::port(api))).has(url)) => forward_now(),
            // A development server may hand out its scripts on a second port.
            Source::Server(_) if hosts::is_loopback(url) && !self.is_allowed(url) => {
                self.recorded(request).filter(|answer| !answer.is_code()).map_or_else(forward_now, Route::Recorded)
            }
            _ => match self.recorded(request) {
                Some(answer) => Route::Recorded(answer),
                None if self.is_allowed(url) => self.route_outside(request, leave),
                None => Route::Unreachable,
            },
        }
    }

    /// Whether it is on the application's origin.
    pub fn is_own(&self, url: &Url) -> bool {
        url.origin() == self.url.origin()
    }

    /// The user and the password for a request that was asked for them. No other origin gets them.
    pub fn login_for(&self, url: &Url) -> Option<&(String, String)> {
        self.surroundings.login.as_ref().filter(|_| self.is_own(url))
    }

    /// Whether it is on a host of `--allow-host`.
    pub fn is_allowed(&self, url: &Url) -> bool {
        self.surroundings.allowed.iter().any(|hosts| hosts.has(url))
    }

    /// Whether `--ignore-request` names it.
    pub fn ignores(&self, url: &str) -> bool {
        self.surroundings.ignored.iter().any(|text| url.contains(text))
    }

    fn route_to_folder(&self, folder: &Folder, request: &Request<'_>, leave: Leave) -> Route {
        if let Some(file) = folder.answer(request) {
            return Route::File(file);
        }
        // A recorded script would cover for one that the build has lost.
        let recorded = self.surroundings.recording.as_ref().and_then(|recording| recording.answer_by_path(request));
        match recorded.filter(|answer| !answer.is_code()) {
            Some(answer) => Route::Recorded(answer),
            None if self.api_url().is_some() && self.is_own(request.url) => forward_now(),
            None if self.is_allowed(request.url) => self.route_outside(request, leave),
            None => Route::NotFound(Response::refusal(request)),
        }
    }

    fn route_outside(&self, request: &Request<'_>, leave: Leave) -> Route {
        let is_start = request.is_page
            && request.is("GET")
            && request.url[..Position::AfterQuery] == self.url[..Position::AfterQuery];
        let may_go = || match leave {
            Leave::None => false,
            Leave::ToRead => is_start || intent_of(request) == Intent::Reads,
            Leave::Any => true,
        };
        if self.is_read_only && !may_go() {
            // Without consent, the browser would never show the request that it asks about.
            return Response::consent(request).map_or(Route::Withheld, Route::Recorded);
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
