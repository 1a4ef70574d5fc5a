//! The URLs that the user gives.

use anyhow::{Result, bail};
use url::Url;

use crate::failure::Failure;
use crate::hosts::is_loopback;

/// No error quotes the text, which may hold a secret.
pub(super) fn parse(text: &str, what: &str) -> Result<Url> {
    let text = text.trim();
    let whole = if text.contains("://") { text.to_owned() } else { format!("http://{text}") };
    let wrong = |why: String| Failure::new(format!("{what} is not valid: {why}"), "write it as http://localhost:8000/");
    let mut url = Url::parse(&whole).map_err(|error| wrong(error.to_string()))?;
    if !["http", "https"].contains(&url.scheme()) {
        bail!(wrong("it must start with http:// or https://".to_owned()));
    }
    if !url.username().is_empty() || url.password().is_some() {
        bail!(Failure::new(
            format!("{what} has a user name or password in it, which would end up in the outputs"),
            "leave it out, and log in with --http-auth, --login or --storage-state",
        ));
    }
    // Servers print this address, but browsers refuse to go there.
    if [Some("0.0.0.0"), Some("[::]")].contains(&url.host_str()) {
        url.set_host(Some("localhost"))?;
    }
    Ok(url)
}

/// Fails unless a server in a sandbox can answer there.
pub(super) fn require_local(url: &Url, option: &str) -> Result<()> {
    if url.scheme() != "http" || !is_loopback(url) {
        bail!(Failure::new(
            format!(
                "{option} is on {}, but a server in the sandbox is reached by http on localhost",
                url.origin().ascii_serialization()
            ),
            format!("give the address that the command listens on, as in {option} http://localhost:8000/"),
        ));
    }
    Ok(())
}
