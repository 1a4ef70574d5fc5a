mod files;
mod gateway;
mod real_hosts;
mod recordings;

use std::collections::BTreeMap;
use std::fs;

use clap::Parser;
use tempfile::TempDir;

use super::*;
use crate::cli::Launch;
use crate::subject::{self, Form};

#[derive(Parser)]
struct Arguments {
    subject: String,
    #[command(flatten)]
    launch: Launch,
}

/// Each file holds its own name.
fn folder_of(names: &[&str]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in names {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, name).unwrap();
    }
    folder
}

/// The site of a command line in which `@/` stands for the folder.
fn try_site(folder: &TempDir, line: &str) -> Result<Site> {
    let line = line.replace("@/", &format!("{}/", folder.path().display()));
    let arguments = Arguments::try_parse_from(shlex::split(&format!("rip {line}")).unwrap())?;
    match subject::prepare(&[&arguments.subject], &arguments.launch)?.remove(0).form {
        Form::Site(site) => Ok(site),
        Form::Program(_) => anyhow::bail!("it is not a site"),
    }
}

fn site(folder: &TempDir, line: &str) -> Site {
    try_site(folder, line).unwrap()
}

/// Routes `METHOD URL [BODY]`. The method `PAGE` is a navigation.
fn route(site: &Site, line: &str, headers: &[(&str, &str)]) -> Route {
    let mut words = line.splitn(3, ' ');
    let (method, url) = (words.next().unwrap(), site.url.join(words.next().unwrap()).unwrap());
    let headers: BTreeMap<_, _> = headers.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
    let (is_page, body) = (method == "PAGE", words.next().unwrap_or_default().as_bytes());
    site.route(
        &Request { method: if is_page { "GET" } else { method }, url: &url, headers: &headers, body, is_page },
        Leave::ToRead,
    )
}

fn expect(site: &Site, cases: &[(&str, &str)]) {
    for (line, expected) in cases {
        let answer = match route(site, line, &[]) {
            Route::File(response) | Route::Recorded(response) => match response.header("location") {
                Some(location) => format!("to {location}"),
                None => String::from_utf8(response.body).unwrap(),
            },
            Route::NotFound(response) => response.status.to_string(),
            Route::Forward { .. } => "forward".to_owned(),
            Route::Withheld => "withheld".to_owned(),
            Route::Unreachable => "unreachable".to_owned(),
        };
        assert_eq!(answer, *expected, "{line}");
    }
}

#[test]
fn what_makes_no_sense_is_refused() {
    let folder = folder_of(&["app/dist/index.html"]);
    for (line, words) in [
        ("@/app", "its dist/ has an index.html"),
        ("@/absent.html", "absent.html does not exist"),
        ("http://ann:secret@localhost/", "user name or password"),
        ("http://localhost/ --url localhost:1", "--url goes with"),
        ("@/app/dist/index.html --run true", "--run goes with"),
        ("@/app/dist --allow-destructive", "goes with a live URL"),
        ("@/app/dist --rate 5", "goes with a live URL or --allow-host"),
        ("@/app/dist --url file:///app", "must start with http"),
        ("@/app/dist --ignore-request ''", "it is empty"),
        ("@/app/dist --api true --api-url https://api.example.com", "reached by http on localhost"),
        ("@/app --run true --url http://example.com", "reached by http on localhost"),
        ("@/app --run true --url localhost:81 --api true --api-url 127.0.0.1:81", "the application's own port"),
        ("true --allow-host example.com", "goes with a web application"),
    ] {
        let error = try_site(&folder, line).unwrap_err().to_string();
        assert!(error.contains(words) && !error.contains("secret"), "{line}: {error}");
    }
    let mixed = subject::prepare(&["http://localhost/", "true"], &Launch::default()).unwrap_err();
    assert!(mixed.to_string().contains("the other is not"));
}
