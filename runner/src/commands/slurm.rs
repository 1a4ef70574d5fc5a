//! `check --slurm`. Each task is the user's own command line, with its number added.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::num::NonZero;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use patchwalk_core::Verdict;
use patchwalk_core::settings::Shard;

use super::merge;
use crate::cancel::cancelled;
use crate::cli::{Session, Splitting};
use crate::failure::Failure;
use crate::files::file_name;
use crate::output::{BUNDLE, Folder, LOG_HEADING, Outputs, first_place, is_own_file};
use crate::run::Budget;

const PLANNER: usize = 0;
const BETWEEN_LOOKS: Duration = Duration::from_secs(2);
/// The controller may be away for a while, and its jobs go on without it.
const FAILED_LOOKS: usize = 150;
const LAST_LINES: usize = 6;
const FILTERS: [&[u8]; 2] = [b"SQUEUE_", b"SCANCEL_"];

/// Turns the options of the whole check into those of one task. Gives false for the one that makes the plan.
pub(super) fn become_task(task: usize, splitting: &mut Splitting, session: &mut Session) -> bool {
    let out = &mut session.running.destination.out;
    if task != PLANNER {
        splitting.plan.get_or_insert_with(|| folder_of(PLANNER, out).join(BUNDLE));
        splitting.shard = Some(Shard { number: task, of: splitting.shards.into() });
    }
    *out = folder_of(task, out);
    // A task that is requeued goes on from where it was.
    session.resume = true;
    session.jobs.get_or_insert(NonZero::<u8>::MIN);
    task != PLANNER
}

pub(super) fn run(splitting: &Splitting, session: &Session, inputs: &[PathBuf]) -> Result<Verdict> {
    let (out, shards) = (&session.running.destination.out, 1..=usize::from(splitting.shards));
    let outputs = Outputs::claim(out, inputs)?;
    require_a_cluster()?;
    Budget::start(None)?;
    // A plan that goes on is another plan, to which the shards so far would not belong.
    let has_plan = session.resume && shards.clone().any(|task| folder_of(task, out).exists());
    for task in splitting.plan.is_none().then_some(PLANNER).into_iter().chain(shards.clone()) {
        if !session.resume {
            clear(task, &outputs.folder)?;
        }
        if !log_of(task, out).exists() {
            fs::write(log_of(task, out), LOG_HEADING)?;
        }
    }
    let own_line = line([env::current_exe()?.into_os_string()].into_iter().chain(env::args_os().skip(1)))?;
    let command = format!("{own_line} --task \"$SLURM_ARRAY_TASK_ID\"");
    let (mut jobs, width) = (Vec::new(), usize::from(session.jobs.map_or(1, NonZero::get)));
    if splitting.plan.is_none() && !has_plan {
        jobs.push(submit(&PLANNER.to_string(), &command, None, out, width)?);
    }
    let array =
        submit(&format!("1-{}", shards.end()), &command, jobs.first(), out, width).inspect_err(|_| cancel(&jobs))?;
    eprintln!("The shards are Slurm's job {}. Their logs are in {}.", array.id, out.display());
    jobs.push(array);
    wait_for(&jobs)?;

    let bundles = Vec::from_iter(shards.map(|task| folder_of(task, out).join(BUNDLE)).filter(|path| path.exists()));
    if bundles.is_empty() {
        let has_planned = splitting.plan.is_some() || folder_of(PLANNER, out).join(BUNDLE).exists();
        let log = fs::read_to_string(log_of(usize::from(has_planned), out)).unwrap_or_default();
        let lines = Vec::from_iter(log.trim_start_matches(LOG_HEADING).lines());
        let help = "every node needs the same Patchwalk, applications and --out, at the same paths";
        bail!(
            Failure::new("no shard has left a run", help)
                .with_output(&lines[lines.len().saturating_sub(LAST_LINES)..].join("\n"))
        );
    }
    merge::run(&bundles, &outputs)
}

/// A task resumes whatever it finds, so an earlier run's files are moved out of its way.
fn clear(task: usize, out: &Folder) -> Result<()> {
    let (folder, log) = (folder_of(task, &out.path), log_of(task, &out.path));
    if out.is_input(&folder.join(BUNDLE)) {
        bail!(Failure::new(
            format!("a shard would write to {}, which is read", folder.display()),
            "name another --out"
        ));
    }
    out.set_run_aside(&folder)?;
    if is_own_file(&log) {
        fs::remove_file(log)?;
    } else if log.exists() {
        fs::rename(&log, first_place(&out.path, &file_name(&log), |_| false))?;
    }
    Ok(())
}

fn folder_of(task: usize, out: &Path) -> PathBuf {
    out.join(if task == PLANNER { "plan".to_owned() } else { format!("shard-{task}") })
}

fn log_of(task: usize, out: &Path) -> PathBuf {
    out.join(format!("task-{task}.log"))
}

pub(super) struct Job {
    pub id: String,
    /// An id means something only there. sbatch names it if it had a choice.
    cluster: Option<String>,
}

impl Job {
    fn place(&self) -> Option<String> {
        self.cluster.as_ref().map(|cluster| format!("--clusters={cluster}"))
    }
}

pub(super) fn require_a_cluster() -> Result<PathBuf, Failure> {
    let help = "run this on a node that can submit to Slurm, or use --plan and --shard with another engine";
    which::which("sbatch").map_err(|_| Failure::new("sbatch is not on PATH", help))
}

/// For a shell.
pub(super) fn line(words: impl IntoIterator<Item = OsString>) -> Result<String> {
    let words = words.into_iter().map(|word| word.into_string().ok()).collect::<Option<Vec<_>>>();
    Ok(shlex::try_join(words.context("an argument is not UTF-8")?.iter().map(String::as_str))?)
}

/// Submits an array whose tasks each run `command` with so many `jobs`, and have their logs in the folder `logs`.
pub(super) fn submit(tasks: &str, command: &str, after: Option<&Job>, logs: &Path, jobs: usize) -> Result<Job> {
    let logs = std::path::absolute(logs)?.to_string_lossy().replace('%', "%%");
    let mut options = vec![
        format!("--array={tasks}"),
        format!("--cpus-per-task={}", 2 * jobs),
        format!("--output={logs}/task-%a.log"),
        format!("--wrap=exec {command}"),
    ];
    options.extend(["--parsable", "--requeue", "--open-mode=append", "--job-name=patchwalk"].map(String::from));
    options.extend(after.map(|job| format!("--dependency=afterany:{}", job.id)));
    options.extend(after.and_then(Job::place));
    let answer = slurm("sbatch", options)?;
    let mut parts = answer.trim().split(';').map(str::to_owned);
    Ok(Job { id: parts.next().unwrap_or_default(), cluster: parts.next() })
}

/// The jobs are on one cluster. Ctrl-C cancels them, and they then write what they have.
pub(super) fn wait_for(jobs: &[Job]) -> Result<()> {
    let (mut failures, mut has_cancelled) = (0, false);
    loop {
        if cancelled() && !std::mem::replace(&mut has_cancelled, true) {
            cancel(jobs);
        }
        let options = ["--me", "--all", "--noheader", "--format=%F"].map(String::from);
        match slurm("squeue", options.into_iter().chain(jobs.first().and_then(Job::place))) {
            Ok(queue) if !queue.lines().any(|line| jobs.iter().any(|job| job.id == line.trim())) => return Ok(()),
            Ok(_) => failures = 0,
            Err(error) if failures == FAILED_LOOKS || has_cancelled => return Err(error),
            Err(_) => failures += 1,
        }
        thread::sleep(BETWEEN_LOOKS);
    }
}

fn cancel(jobs: &[Job]) {
    // The shards go first, or the end of the plan would start them.
    jobs.iter().rev().for_each(|job| drop(slurm("scancel", job.place().into_iter().chain([job.id.clone()]))));
}

fn slurm(program: &str, arguments: impl IntoIterator<Item = String>) -> Result<String> {
    let mut command = Command::new(program);
    // These filter by partition, state or name, and a job that they hide would pass for ended.
    let is_a_filter = |name: &OsString| FILTERS.iter().any(|prefix| name.as_encoded_bytes().starts_with(prefix));
    for name in env::vars_os().map(|(name, _)| name).filter(is_a_filter) {
        command.env_remove(name);
    }
    let help = "check `sinfo`; a partition, account or time limit goes in SBATCH_PARTITION, SBATCH_ACCOUNT or SBATCH_TIMELIMIT";
    Failure::new(format!("{program} has failed"), help).unless_it_succeeds(command.args(arguments).process_group(0))
}
