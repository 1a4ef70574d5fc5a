//! The options for web applications, checked against the subjects and put to use.

use std::sync::Arc;

use anyhow::{Result, bail};
use url::Url;

use super::kind::{Kind, Packaging};
use super::{Form, address, command_line};
use crate::cli::Launch;
use crate::failure::Failure;
use crate::hosts::is_loopback;
use crate::site::{Api, RateLimit, Recording, Site, Source, Surroundings};

/// What the two sides share.
pub(super) struct Web {
    pub url: Option<Url>,
    surroundings: Arc<Surroundings>,
}

impl Web {
    pub fn prepare(launch: &Launch) -> Result<Self> {
        let api = launch.api.as_deref().zip(launch.api_url.as_deref());
        let surroundings = Surroundings {
            api: api.map(|(command, url)| prepare_api(command, url)).transpose()?,
            recording: launch.har.as_deref().map(Recording::read).transpose()?,
            allowed: launch.allow_host.clone(),
            ignored: launch.ignore_request.clone(),
            rate: RateLimit::new(launch.rate),
            allows_destructive: launch.allow_destructive,
        };
        let url = launch.url.as_deref().map(|url| address::parse(url, "--url")).transpose()?;
        Ok(Self { url, surroundings: Arc::new(surroundings) })
    }

    pub fn site(&self, url: &Url, source: Source) -> Result<Form> {
        if matches!(source, Source::Server(_)) {
            address::require_local(url, "--url")?;
        }
        if let Some(api) = &self.surroundings.api {
            require_room(api, url, matches!(source, Source::Files(_)))?;
        }
        Ok(Form::Site(Site::new(url.clone(), source, Arc::clone(&self.surroundings))))
    }
}

/// Fails if the API stands where it could never be asked.
fn require_room(api: &Api, own: &Url, is_folder: bool) -> Result<()> {
    if is_folder && own.scheme() != "http" {
        bail!(Failure::new("--api cannot answer for a folder that is served by https", "give an http:// --url"));
    }
    if !is_folder && is_loopback(own) && own.port_or_known_default() == api.url.port_or_known_default() {
        bail!(Failure::new("--api-url has the application's own port", "let the API listen on another one"));
    }
    Ok(())
}

fn prepare_api(command: &str, url: &str) -> Result<Api> {
    let url = address::parse(url, "--api-url")?;
    address::require_local(&url, "--api-url")?;
    let mut program = command_line::prepare(command, true)?.program;
    super::show_java(&mut program);
    Ok(Api { program, url })
}

/// Fails if the sides cannot be compared, or if an option would have no effect on them.
pub(super) fn require_fit(kinds: &[Kind], launch: &Launch) -> Result<()> {
    let is_web = |kind: &Kind| launch.url.is_some() || !matches!(kind, Kind::Program(_));
    let has_web = kinds.iter().any(is_web);
    if has_web && !kinds.iter().all(is_web) {
        bail!(Failure::new(
            "one side is a web application and the other is not",
            "give two of a kind; a folder needs an index.html, and a server needs --url with its address",
        ));
    }
    let is_live = |kind: &Kind| matches!(kind, Kind::Live(_));
    let has_live = kinds.iter().any(is_live);
    let takes_run = |kind: &Kind| matches!(kind, Kind::Program(own) if !matches!(own, Packaging::CommandLine(_)));
    let web = "a web application: a folder with index.html, a URL, or a server with --url";
    let reaches_out = has_live || !launch.allow_host.is_empty();
    for (option, is_given, fits, subject) in [
        ("--run", launch.run.is_some(), kinds.iter().any(takes_run), "a folder, a .jar or a .deb"),
        ("--url", launch.url.is_some(), !kinds.iter().all(is_live), "a folder, a page or a server"),
        ("--api", launch.api.is_some(), has_web, web),
        ("--har", launch.har.is_some(), has_web, web),
        ("--allow-host", !launch.allow_host.is_empty(), has_web, web),
        ("--ignore-request", !launch.ignore_request.is_empty(), has_web, web),
        ("--rate", launch.rate.is_some(), reaches_out, "a live URL or --allow-host"),
        ("--allow-destructive", launch.allow_destructive, reaches_out, "a live URL or --allow-host"),
    ] {
        if is_given && !fits {
            bail!(Failure::new(format!("{option} goes with {subject}"), format!("leave out {option}")));
        }
    }
    Ok(())
}
