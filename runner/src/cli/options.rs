//! The groups of options that several commands share.

use std::num::NonZeroU8;
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgGroup, Args, value_parser};
use patchwalk_core::settings::{Criterion, Requirement, Shard};
use patchwalk_core::{Oracle, Severity};

const LONGEST_TIME: Duration = Duration::from_secs(365 * 24 * 60 * 60);

#[derive(Args)]
pub(crate) struct Destination {
    /// Where the outputs go
    #[arg(long, value_name = "DIR", default_value = "patchwalk-out")]
    pub out: PathBuf,
}

#[derive(Args)]
pub(crate) struct Acceptance {
    /// The file of accepted findings [default: patchwalk-accepted.toml]
    #[arg(long = "accepted", value_name = "FILE")]
    pub file: Option<PathBuf>,
}

/// What makes the new version out of the old.
#[derive(Args)]
pub(crate) struct Patching {
    /// Patch a clone of the application: with a .deb, an archive, a folder, a unified diff, a script or a command
    #[arg(long, value_name = "PATCH", requires = "before", conflicts_with_all = ["after", "git"], value_parser = not_blank)]
    pub patch: Option<String>,
    /// Compare the system with and without what apt would upgrade for the application, or of these packages. With no
    /// application, check every installed one that the pending updates touch
    #[arg(long, value_name = "PACKAGE", num_args = 0.., conflicts_with_all = ["after", "git", "patch"])]
    pub upgrade: Option<Vec<String>>,
}

/// Two revisions, and how each becomes an application.
#[derive(Args)]
pub(crate) struct Revisions {
    /// Compare two revisions of the repository that you are in; BASE...HEAD starts at their merge base
    #[arg(long, value_name = "BASE..HEAD", conflicts_with_all = ["before", "after"])]
    pub git: Option<String>,
    /// With --git: the command that builds a fresh checkout. It is not sandboxed
    #[arg(long, value_name = "COMMAND", requires = "git", conflicts_with = "before")]
    pub build: Option<String>,
    /// With --git: where the application is in a checkout [default: the current folder]
    #[arg(long, value_name = "DIR", requires = "git", conflicts_with = "before")]
    pub dir: Option<PathBuf>,
}

/// How a check is spread over machines.
#[derive(Args, Default)]
#[command(next_help_heading = "Many machines", group = ArgGroup::new("parts").args(["shard", "slurm"]))]
pub(crate) struct Splitting {
    /// The run.pwalk of an earlier rip of the old version, whose tests are shared out
    #[arg(long, value_name = "BUNDLE", requires = "parts")]
    pub plan: Option<PathBuf>,
    /// Run only this part of the plan, such as 2/8
    #[arg(long, value_name = "I/N", requires = "plan")]
    pub shard: Option<Shard>,
    /// Submit the shards to Slurm as a job array, wait for them, and merge them
    #[arg(long)]
    pub slurm: bool,
    /// With --slurm: how many shards
    #[arg(long, value_name = "N", requires = "slurm", default_value_t = 4, value_parser = value_parser!(u16).range(1..=Shard::MAX as i64))]
    pub shards: u16,
    /// Set in the tasks that --slurm submits. Task 0 makes the plan
    #[arg(long, hide = true, requires = "slurm")]
    pub task: Option<usize>,
}

/// What is tested, and how it is judged.
#[derive(Args)]
pub(crate) struct Tests {
    /// tasks, event, edge, pair, length:N or random [default: tasks, events, edges and pairs while the budget lasts]
    #[arg(long, value_name = "CRITERION")]
    pub coverage: Option<Criterion>,
    /// What a clean verdict waits for: tasks, commands, events or patch:N [default: commands, or all of --coverage]
    #[arg(long, value_name = "WHAT")]
    pub require: Option<Requirement>,
    /// One of the papers' oracles: L1 to L6, SP-ALW, SP-LW, SP-AW, AP-ALW, AP-LW, AP-AW, O_all, O_last or O_new
    #[arg(long, value_name = "NAME", default_value = "default")]
    pub oracle: Oracle,
    /// Start afresh for every test
    #[arg(long)]
    pub isolated: bool,
    /// The least severity that gives exit 1: crash, broken, changed, visual or info
    #[arg(long, value_name = "SEVERITY", default_value = "changed")]
    pub fail_on: Severity,
    /// The update's release notes [default: those in the two packages]
    #[arg(long, value_name = "FILE")]
    pub notes: Option<PathBuf>,
    /// Your own tests, in the words that findings use, or a .tst file of GUITAR; may be repeated
    #[arg(long = "tests", value_name = "FILE")]
    pub written: Vec<PathBuf>,
    /// Take two controls for the same, as in --pin 'File > Save' 'Store'; may be repeated
    #[arg(long, num_args = 2, value_names = ["OLD", "NEW"], allow_hyphen_values = true, value_parser = not_blank)]
    pub pin: Vec<String>,
    #[command(flatten)]
    pub accepted: Acceptance,
}

/// How far the applications are explored.
#[derive(Args)]
pub(crate) struct Session {
    #[command(flatten)]
    pub running: Running,
    /// Wall time for the whole command, such as 90s or 1h [default: 10m, and none if --coverage is given]
    #[arg(long, value_name = "TIME", value_parser = time)]
    pub budget: Option<Duration>,
    /// How many tours run at once [default: one for each core, as far as memory allows]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroU8>,
    /// The same seed and number of jobs give the same tests
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Try every item of long lists, rather than the first few
    #[arg(long)]
    pub no_sampling: bool,
    /// Test in the usual order, rather than the changed code first
    #[arg(long)]
    pub no_steering: bool,
    /// Take no pictures of icons and drawings, and so compare none
    #[arg(long)]
    pub no_pixels: bool,
    /// Go on with the run in --out, however that ended
    #[arg(long)]
    pub resume: bool,
    /// For the benchmark: where to write how long each stage took
    #[arg(long, hide = true)]
    pub timings: Option<PathBuf>,
    /// For the benchmark: a JSON file with the ids of the only tests to run
    #[arg(long, hide = true)]
    pub only_tests: Option<PathBuf>,
    /// For the evaluation: choose every step at random
    #[arg(long, hide = true)]
    pub monkey: bool,
    /// For the evaluation: explore for so many steps, and then only confirm
    #[arg(long, hide = true)]
    pub steps: Option<usize>,
    /// For the evaluation: end at the first finding, or the first of at least this severity
    #[arg(long, hide = true, num_args = 0..=1, require_equals = true, default_missing_value = "info")]
    pub until_finding: Option<Severity>,
    /// For tests of the drivers: confirm nothing
    #[arg(long, hide = true)]
    pub only_explore: bool,
}

/// How the applications are run.
#[derive(Args)]
pub(crate) struct Running {
    #[command(flatten)]
    pub destination: Destination,
    /// How long the application may take to show a window
    #[arg(long, value_name = "TIME", value_parser = time, default_value = "30s")]
    pub start_limit: Duration,
    /// How long the application may go without responding
    #[arg(long, value_name = "TIME", value_parser = time, default_value = "10s")]
    pub hang_limit: Duration,
    /// How many MiB of memory the processes of one sandbox may take
    #[arg(long, value_name = "MIB", default_value_t = 4096, value_parser = value_parser!(u32).range(1..))]
    pub memory_limit: u32,
    /// Steps that log in, one on each line; ${NAME} is read from the environment and kept secret
    #[arg(long, value_name = "FILE")]
    pub login: Option<PathBuf>,
    /// Cookies and local storage for a web application to start with, as Playwright saves them
    #[arg(long, value_name = "FILE")]
    pub storage_state: Option<PathBuf>,
}

pub(super) fn not_blank(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() { Err("it is empty") } else { Ok(text.to_owned()) }
}

fn time(text: &str) -> Result<Duration, String> {
    let time = humantime::parse_duration(&text.trim().to_lowercase())
        .map_err(|error| format!("{error}; write it as 90s, 5m or 1h"))?;
    if time.is_zero() || time > LONGEST_TIME {
        return Err("it must be more than zero and at most a year".to_owned());
    }
    Ok(time)
}
