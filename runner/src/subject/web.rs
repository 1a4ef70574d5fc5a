//! The options for web applications, checked against the subjects and put to use.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, bail};
use url::Url;

use super::kind::{Kind, Packaging};
use super::variables::Variables;
use super::{Form, address, certificates, command_line};
use crate::cli::Launch;
use crate::failure::Failure;
use crate::hosts::is_loopback;
use crate::privacy::Secrets;
use crate::sandbox::Scratch;
use crate::site::{Api, Proxy, RateLimit, Recording, Site, Source, Surroundings};

/// What the two sides share.
pub(super) struct Web {
    pub url: Option<Url>,
    pub variables: Variables,
    authorities: Vec<PathBuf>,
    /// The browsers' home, once a side has needed one.
    home: OnceLock<Arc<Scratch>>,
    surroundings: Arc<Surroundings>,
}

impl Web {
    pub fn prepare(launch: &Launch) -> Result<Self> {
        let api = launch.api.as_deref().zip(launch.api_url.as_deref());
        let variables = Variables::read(launch)?;
        let surroundings = Surroundings {
            api: api.map(|(command, url)| prepare_api(command, url, &variables)).transpose()?,
            login: launch.http_auth.as_deref().map(login).transpose()?,
            proxy: launch.proxy.as_deref().map(Proxy::parse).transpose()?.or_else(Proxy::of_the_environment),
            recording: launch.har.as_deref().map(Recording::read).transpose()?,
            allowed: launch.allow_host.clone(),
            ignored: launch.ignore_request.clone(),
            rate: RateLimit::new(launch.rate),
            allows_destructive: launch.allow_destructive,
        };
        let url = launch.url.as_deref().map(|url| address::parse(url, "--url")).transpose()?;
        let authorities = launch.ca_cert.clone();
        Ok(Self { url, variables, authorities, home: OnceLock::new(), surroundings: Arc::new(surroundings) })
    }

    pub fn site(&self, url: &Url, source: Source) -> Result<Form> {
        if matches!(source, Source::Server(_)) {
            address::require_local(url, "--url")?;
        }
        if let Some(api) = &self.surroundings.api {
            require_room(api, url, matches!(source, Source::Files(_)))?;
        }
        let mut site = Site::new(url.clone(), source, Arc::clone(&self.surroundings));
        let has_a_server = matches!(site.source, Source::Server(_)) || self.surroundings.api.is_some();
        self.variables.give_to_a_browser(&mut site.browser, has_a_server);
        site.browser_home = self.browser_home(site.is_live && url.scheme() == "https")?;
        site.browser.home = site.browser_home.as_ref().map(|home| home.path().to_owned());
        Ok(Form::Site(site))
    }

    fn browser_home(&self, is_secure: bool) -> Result<Option<Arc<Scratch>>> {
        let mut files = self.authorities.clone();
        if files.is_empty() && is_secure && certificates::find_certutil().is_ok() {
            files.extend(std::env::var_os("SSL_CERT_FILE").map(PathBuf::from).filter(|file| file.is_file()));
        }
        if self.home.get().is_none() && !files.is_empty() {
            let home = certificates::home_that_trusts(&files)?;
            self.home.get_or_init(|| Arc::new(home));
        }
        Ok(self.home.get().cloned())
    }
}

/// A user and a password.
fn login(text: &str) -> Result<(String, String)> {
    let text = Secrets::default().expand(text, "--http-auth")?;
    let wrong = || Failure::new("--http-auth has no password", "write it as --http-auth 'ada:${PASSWORD}'");
    Ok(text.split_once(':').map(|(user, password)| (user.to_owned(), password.to_owned())).ok_or_else(wrong)?)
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

fn prepare_api(command: &str, url: &str, variables: &Variables) -> Result<Api> {
    let url = address::parse(url, "--api-url")?;
    address::require_local(&url, "--api-url")?;
    let mut program = command_line::prepare(command, true)?.program;
    super::show_java(&mut program);
    variables.give_to(&mut program)?;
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
        ("--run", launch.run.is_some(), kinds.iter().any(takes_run), "a folder, a .jar or a package"),
        ("--url", launch.url.is_some(), !kinds.iter().all(is_live), "a folder, a page or a server"),
        ("--api", launch.api.is_some(), has_web, web),
        ("--har", launch.har.is_some(), has_web, web),
        ("--allow-host", !launch.allow_host.is_empty(), has_web, web),
        ("--ignore-request", !launch.ignore_request.is_empty(), has_web, web),
        ("--http-auth", launch.http_auth.is_some(), has_web, web),
        ("--ca-cert", !launch.ca_cert.is_empty(), reaches_out, "a live URL or --allow-host"),
        ("--proxy", launch.proxy.is_some(), reaches_out, "a live URL or --allow-host"),
        ("--rate", launch.rate.is_some(), reaches_out, "a live URL or --allow-host"),
        ("--allow-destructive", launch.allow_destructive, reaches_out, "a live URL or --allow-host"),
    ] {
        if is_given && !fits {
            bail!(Failure::new(format!("{option} goes with {subject}"), format!("leave out {option}")));
        }
    }
    Ok(())
}
