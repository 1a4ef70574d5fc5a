//! The options that say how an application is started.

use std::num::NonZeroU16;
use std::path::PathBuf;

use clap::Args;

use super::options::not_blank;
use crate::hosts::Hosts;

/// How the application is started, and what stands behind it.
#[derive(Args, Default)]
#[command(next_help_heading = "Starting the application")]
pub(crate) struct Launch {
    /// The command that starts the application; its folder or jar is $APP
    #[arg(long, value_name = "COMMAND")]
    pub run: Option<String>,
    /// A document, copied into each side's home and given to file choosers; the first is opened at the start
    #[arg(long, value_name = "FILE")]
    pub open: Vec<PathBuf>,
    /// A folder with what each side's home holds at the start, such as settings
    #[arg(long, value_name = "DIR")]
    pub home: Option<PathBuf>,
    /// A command to run in the sandbox before each launch; its output is compared. May be repeated
    #[arg(long, value_name = "COMMAND", value_parser = not_blank)]
    pub hook: Vec<String>,
    /// A command to run in the sandbox after each step; its output is compared. May be repeated
    #[arg(long, value_name = "COMMAND", value_parser = not_blank)]
    pub probe: Vec<String>,
    /// A command that brings the old version's data up to date; it runs in the new version, before that starts
    #[arg(long, value_name = "COMMAND", value_parser = not_blank)]
    pub migrate: Option<String>,
    /// The language and formats of both sides, such as de or ja_JP [default: C.UTF-8, and en-US in a browser]
    #[arg(long, value_name = "NAME", value_parser = not_blank)]
    pub locale: Option<String>,
    /// A variable for both sides; a name alone passes on your own, as a secret. May be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = not_blank)]
    pub env: Vec<String>,
    /// The start page of the server that the command starts, or where a folder of pages is served
    #[arg(long, value_name = "URL")]
    pub url: Option<String>,
    /// The command that starts a back end; each side gets a fresh copy for every tour
    #[arg(long, value_name = "COMMAND", requires = "api_url", value_parser = not_blank)]
    pub api: Option<String>,
    /// Where that back end listens, such as http://localhost:3001
    #[arg(long, value_name = "URL", requires = "api")]
    pub api_url: Option<String>,
    /// Recorded answers that stand in for a back end
    #[arg(long, value_name = "FILE")]
    pub har: Option<PathBuf>,
    /// A real host that pages may reach, such as cdn.example.com or *.example.com; may be repeated
    #[arg(long, value_name = "HOST[:PORT]")]
    pub allow_host: Vec<Hosts>,
    /// What the site's HTTP authentication takes; ${NAME} is read from the environment
    #[arg(long, value_name = "USER:PASSWORD", value_parser = not_blank)]
    pub http_auth: Option<String>,
    /// A PEM file with a private certificate authority of real hosts; may be repeated [default: $SSL_CERT_FILE]
    #[arg(long, value_name = "FILE")]
    pub ca_cert: Vec<PathBuf>,
    /// The HTTP proxy through which real hosts are reached [default: $https_proxy, for HTTPS]
    #[arg(long, value_name = "URL", value_parser = not_blank)]
    pub proxy: Option<String>,
    /// Neither compare nor miss the requests whose URL contains this; may be repeated
    #[arg(long, value_name = "TEXT", value_parser = not_blank)]
    pub ignore_request: Vec<String>,
    /// The most requests a second to real hosts, from both sides and all jobs together [default: 20]
    #[arg(long, value_name = "N")]
    pub rate: Option<NonZeroU16>,
    /// Let a live URL and the hosts of --allow-host get requests that change or delete data
    #[arg(long)]
    pub allow_destructive: bool,
    /// A control to leave alone, with all that is in it, such as 'File > Send'; may be repeated
    #[arg(long, value_name = "CONTROL", value_parser = not_blank)]
    pub avoid: Vec<String>,
    /// A control whose text, picture and contents are not compared; may be repeated
    #[arg(long, value_name = "CONTROL", value_parser = not_blank)]
    pub ignore: Vec<String>,
    /// Text that is not compared, as a regular expression; may be repeated
    #[arg(long, value_name = "PATTERN", value_parser = pattern)]
    pub mask: Vec<String>,
    /// What to type into a field, as in --value Email ada@example.com; may be repeated
    #[arg(long, num_args = 2, value_names = ["FIELD", "TEXT"], allow_hyphen_values = true, value_parser = not_blank)]
    pub value: Vec<String>,
    /// Let a report or a baseline have the files under this path that it names; may be repeated
    #[arg(long, value_name = "PATH")]
    pub grant: Vec<PathBuf>,
}

fn pattern(text: &str) -> Result<String, String> {
    match crate::pattern::compile(text).map_err(|error| format!("{error}\n{}", crate::pattern::HELP))? {
        pattern if pattern.is_match("") => Err("it matches the empty text; write + in the place of *".to_owned()),
        _ => Ok(text.to_owned()),
    }
}
