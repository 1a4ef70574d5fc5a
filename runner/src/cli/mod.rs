//! The command line. Its names are a public contract: add to them, but never rename or remove one.

mod launch;
mod options;

use std::path::PathBuf;

use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum};
use clap_complete::Shell;
use patchwalk_core::Oracle;
use patchwalk_core::settings::Criterion;

pub(crate) use self::launch::*;
pub(crate) use self::options::*;

const EXIT_CODES: &str = "Exit codes: 0 clean, 1 findings, 2 could not run, 3 incomplete.";

/// Is this update safe to roll out? Patchwalk explores two versions of a GUI application side by side, and reports
/// what broke.
#[derive(Parser)]
#[command(name = "patchwalk", version, after_help = EXIT_CODES)]
pub(crate) struct Cli {
    /// The file of options for check, changes, rip, record, replay and exposure [default: patchwalk.toml, if it is there]
    #[arg(long, value_name = "FILE", global = true)]
    pub config: Option<PathBuf>,
    /// Say what the run is doing, step by step
    #[arg(short, long, global = true)]
    pub verbose: bool,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
#[allow(clippy::large_enum_variant, reason = "there is only ever one")]
pub(crate) enum Command {
    /// Compare two versions of an application
    #[command(after_help = EXIT_CODES)]
    Check {
        /// The old version: a folder with index.html, an .html file, a URL, a jar, a .deb or a folder of them, a
        /// folder with --run, a command line, or the run.pwalk that `record` wrote
        #[arg(required_unless_present_any = ["git", "upgrade"])]
        before: Option<String>,
        /// The new version
        #[arg(required_unless_present_any = ["git", "patch", "upgrade"])]
        after: Option<String>,
        #[command(flatten)]
        patching: Patching,
        #[command(flatten)]
        revisions: Revisions,
        #[command(flatten)]
        tests: Tests,
        #[command(flatten)]
        session: Session,
        #[command(flatten)]
        launch: Launch,
        #[command(flatten)]
        splitting: Splitting,
    },
    /// List the files, functions and texts that an update changes, with nothing started
    Changes {
        /// The old version, as for check
        #[arg(required_unless_present = "git")]
        before: Option<String>,
        /// The new version
        #[arg(required_unless_present_any = ["git", "patch", "upgrade"])]
        after: Option<String>,
        /// Print JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        patching: Patching,
        #[command(flatten)]
        revisions: Revisions,
        #[command(flatten)]
        launch: Launch,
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
        /// A folder with index.html, an .html file, a URL, a jar, a .deb or a folder of them, a folder with --run, or
        /// a command line
        app: String,
        #[command(flatten)]
        session: Session,
        #[command(flatten)]
        launch: Launch,
    },
    /// Record one application as a baseline, which a later check takes in the place of the old version
    Record {
        /// As for rip
        app: String,
        /// event, edge, pair, length:N or random [default: every event, then edges and pairs while the budget lasts]
        #[arg(long, value_name = "CRITERION")]
        coverage: Option<Criterion>,
        #[command(flatten)]
        session: Session,
        #[command(flatten)]
        launch: Launch,
    },
    /// Join the shards of a check
    #[command(after_help = EXIT_CODES)]
    Merge {
        /// Each shard's run.pwalk or report.html
        #[arg(value_name = "BUNDLE", required = true)]
        bundles: Vec<PathBuf>,
        #[command(flatten)]
        destination: Destination,
    },
    /// Write the outputs of an earlier run again
    Report(Report),
    /// Take one finding's steps again
    #[command(
        after_help = "Exit codes: 0 it did not show, 1 it shows, 2 could not run, 3 its steps could not be followed."
    )]
    Replay(Replay),
    /// Name the version in which a finding first shows, and the one in which it is gone
    #[command(after_help = "The exit code is that of a replay on the last version.")]
    Exposure(Exposure),
    /// Record findings as intended, so that later runs pass with them
    Accept {
        /// A run.pwalk or a report.html
        bundle: PathBuf,
        /// Their ids, or the beginnings of those [default: all findings]
        #[arg(value_name = "FINDING")]
        findings: Vec<String>,
        /// Why they are intended [default: the release note, if there is one]
        #[arg(long, value_name = "TEXT", value_parser = not_blank)]
        reason: Option<String>,
        #[command(flatten)]
        accepted: Acceptance,
    },
    /// Print a run's graph, or one of its findings, in another tool's format
    Export {
        /// A run.pwalk or a report.html
        bundle: PathBuf,
        #[arg(ignore_case = true)]
        format: Format,
        /// For playwright: the finding's id, or the beginning of it
        #[arg(required_if_eq("format", "playwright"))]
        finding: Option<String>,
    },
    /// Say which rules kept, graded and merged the differences of a finding
    Explain {
        /// A run.pwalk or a report.html
        bundle: PathBuf,
        /// The finding's id, or the beginning of it
        finding: String,
    },
    /// Make a report of a graph that GUITAR has ripped
    Import {
        /// Its .GUI file
        gui: PathBuf,
        /// Its .EFG file
        efg: PathBuf,
        #[command(flatten)]
        destination: Destination,
    },
    /// Write a patchwalk.toml for the project in this folder
    Init,
    /// Say what is missing on this machine
    Doctor,
    /// Print completions for a shell
    Completions {
        #[arg(ignore_case = true)]
        shell: Shell,
    },
    /// For packages: writes the man pages
    #[command(hide = true)]
    ManPages { folder: PathBuf },
    /// Prints the JSON Schema of patchwalk.toml
    #[command(hide = true)]
    ConfigSchema,
    /// Runs inside a sandbox, and passes its sockets out
    #[command(hide = true)]
    SocketBroker,
    /// Runs inside a sandbox, starts a GTK or Qt application, and reads it
    #[command(hide = true)]
    Agent { channel: PathBuf, command: String },
    /// Runs inside a sandbox, and starts an application once its probes are in place
    #[command(hide = true)]
    Gate { command: String, words: Vec<String> },
    /// For the benchmark
    #[command(hide = true)]
    TimeSnapshots { snapshots: usize, command: String },
    /// For the benchmark
    #[command(hide = true)]
    TimeSteps {
        app: String,
        steps: PathBuf,
        #[arg(long)]
        no_pixels: bool,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Toolkit {
    /// A Swing application
    Java,
    /// A web page, which needs only Chromium
    Web,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Format {
    /// The old version's event-flow graph, for Graphviz
    Dot,
    /// The same graph
    Json,
    /// A test for each of its edges, as --tests takes them
    Tests,
    /// A finding of a web application, as a test that fails on the new version
    Playwright,
}

#[derive(Args)]
pub(crate) struct Report {
    /// A run.pwalk or a report.html
    pub bundle: PathBuf,
    /// Judge by another oracle than the run's own
    #[arg(long, value_name = "NAME")]
    pub oracle: Option<Oracle>,
    /// Keep only this finding and its steps, in the data and the pictures too; may be repeated
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    pub only: Vec<String>,
    /// Replace what this regular expression matches, in any letter case, and drop the pictures that may show it; may
    /// be repeated
    #[arg(long, value_name = "PATTERN", value_parser = not_blank)]
    pub redact: Vec<String>,
    #[command(flatten)]
    pub accepted: Acceptance,
    #[command(flatten)]
    pub destination: Destination,
}

#[derive(Args)]
#[command(group = ArgGroup::new("upgraded").arg("upgrade").requires("before"))]
pub(crate) struct Replay {
    /// A run.pwalk or a report.html
    pub bundle: PathBuf,
    /// The finding's id, or the beginning of it. Several, with commas between them, are tried until one shows
    pub finding: String,
    /// The old version [default: where the run had it]
    pub before: Option<String>,
    /// The new version, or a later one that may have the fix
    pub after: Option<String>,
    /// Show both screens after each step, in replay.html
    #[arg(long)]
    pub watch: bool,
    #[command(flatten)]
    pub patching: Patching,
    #[command(flatten)]
    pub revisions: Revisions,
    #[command(flatten)]
    pub running: Running,
    #[command(flatten)]
    pub launch: Launch,
}

#[derive(Args)]
pub(crate) struct Exposure {
    /// A run.pwalk or a report.html
    pub bundle: PathBuf,
    /// The finding's id, or the beginning of it
    pub finding: String,
    /// The run's old version, which each of the others is held against
    pub good: String,
    /// The versions, oldest first
    #[arg(value_name = "VERSION", required = true)]
    pub versions: Vec<String>,
    #[command(flatten)]
    pub running: Running,
    #[command(flatten)]
    pub launch: Launch,
}
