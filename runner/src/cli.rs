//! The command line. Its names are a public contract: add to them, but never rename or remove one.

use std::num::NonZeroU8;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand};
use patchwalk_core::settings::Criterion;
use patchwalk_core::{Oracle, Severity};

use crate::demo::Toolkit;

const LONGEST_TIME: Duration = Duration::from_secs(365 * 24 * 60 * 60);
const EXIT_CODES: &str = "Exit codes: 0 clean, 1 findings, 2 could not run, 3 incomplete.";

/// Is this update safe to roll out? Patchwalk explores two versions of a GUI application side by side, and reports
/// what broke.
#[derive(Parser)]
#[command(version, after_help = EXIT_CODES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Compare two versions of an application
    #[command(after_help = EXIT_CODES)]
    Check {
        /// The old version: a jar, a .deb or a folder of them, a folder with --run, or a command line
        before: String,
        /// The new version
        after: String,
        /// The command that starts the application; its folder or jar is $APP
        #[arg(long, value_name = "COMMAND")]
        run: Option<String>,
        #[command(flatten)]
        tests: Tests,
        #[command(flatten)]
        session: Session,
    },
    /// Check a built-in application against its faulty patch
    Demo {
        /// Which application [default: java if Java is installed, else web]
        toolkit: Option<Toolkit>,
        #[command(flatten)]
        tests: Tests,
        #[command(flatten)]
        session: Session,
    },
    /// Explore one application, and report its event-flow graph
    Rip {
        /// A jar, a .deb or a folder of them, a folder with --run, or a command line
        app: String,
        /// The command that starts the application; its folder or jar is $APP
        #[arg(long, value_name = "COMMAND")]
        run: Option<String>,
        #[command(flatten)]
        session: Session,
    },
    /// Write the outputs of an earlier run again
    Report {
        /// A run.pwalk or a report.html
        bundle: PathBuf,
        /// Judge by another oracle than the run's own
        #[arg(long, value_name = "NAME")]
        oracle: Option<Oracle>,
        #[command(flatten)]
        destination: Destination,
    },
    /// Say what is missing on this machine
    Doctor,
    /// Runs inside a sandbox, and passes its sockets out
    #[command(hide = true)]
    Doorkeeper,
}

#[derive(Args)]
pub(crate) struct Destination {
    /// Where the outputs go
    #[arg(long, value_name = "DIR", default_value = "patchwalk-out")]
    pub out: PathBuf,
}

/// What is tested, and how it is judged.
#[derive(Args)]
pub(crate) struct Tests {
    /// event, edge, pair, length:N or random [default: every event, then edges and pairs while the budget lasts]
    #[arg(long, value_name = "CRITERION")]
    pub coverage: Option<Criterion>,
    /// One of the papers' oracles: L1 to L6, SP-ALW, SP-LW, SP-AW, AP-ALW, AP-LW, AP-AW, O_all, O_last or O_new
    #[arg(long, value_name = "NAME", default_value = "default")]
    pub oracle: Oracle,
    /// Start afresh for every test
    #[arg(long)]
    pub isolated: bool,
    /// The least severity that gives exit 1: crash, broken, changed, visual or info
    #[arg(long, value_name = "SEVERITY", default_value = "changed")]
    pub fail_on: Severity,
}

/// How the applications are run.
#[derive(Args)]
pub(crate) struct Session {
    #[command(flatten)]
    pub destination: Destination,
    /// Wall time for the whole command, such as 90s or 1h [default: 10m, and none if --coverage is given]
    #[arg(long, value_name = "TIME", value_parser = time)]
    pub budget: Option<Duration>,
    /// How many tours run at once [default: one for every two cores, up to 8]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroU8>,
    /// The same seed and number of jobs give the same tests
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// How long the application may take to show a window
    #[arg(long, value_name = "TIME", value_parser = time, default_value = "30s")]
    pub start_limit: Duration,
    /// How long the application may go without responding
    #[arg(long, value_name = "TIME", value_parser = time, default_value = "10s")]
    pub hang_limit: Duration,
    /// Steps that log in, one on each line; ${NAME} is read from the environment and kept secret
    #[arg(long, value_name = "FILE")]
    pub login: Option<PathBuf>,
    /// Cookies and local storage for a web application to start with, as Playwright saves them
    #[arg(long, value_name = "FILE")]
    pub storage_state: Option<PathBuf>,
}

fn time(text: &str) -> Result<Duration, String> {
    let time = humantime::parse_duration(&text.trim().to_lowercase())
        .map_err(|error| format!("{error}; write it as 90s, 5m or 1h"))?;
    if time.is_zero() || time > LONGEST_TIME {
        return Err("it must be more than zero and at most a year".to_owned());
    }
    Ok(time)
}
