//! `check --upgrade` with no application: every installed one that the pending updates touch.

mod arguments;
mod checks;
mod child;
mod culprits;
mod documents;
mod holds;
mod nodes;
mod samples;
mod schedule;
mod survey;
mod workspace;

use std::cmp::Reverse;
use std::ffi::OsString;
use std::time::{Duration, Instant};

use anyhow::Result;
use patchwalk_core::state::words::{count, list};
use patchwalk_core::{Severity, Verdict};
use sha2::{Digest, Sha256};

use self::arguments::Options;
use self::checks::Pass;
use self::culprits::Culprits;
use self::documents::Documents;
use self::workspace::{DOWNLOADS, Workspace};
use super::{machine, slurm};
use crate::cancel::cancelled;
use crate::cli::{Launch, Session, Tests};
use crate::input::arguments::files;
use crate::output::Outputs;
use crate::overview::{Checked, Overview};
use crate::run::Budget;
use crate::sandbox;
use crate::subject::checksum;
use crate::subject::upgrade::{self, Application, Downloads, Pending, Update};

const DEFAULT_BUDGET: Duration = Duration::from_secs(30 * 60);
/// The shares of the budget by which each pass has ended. The rest is for naming the culprits of what it has found.
const FIRST_PASS: f64 = 0.8;
const SECOND_PASS: f64 = 0.95;
const LAST_PASS: f64 = 0.85;
/// A further check must prepare its two versions again before it can do anything.
const LEAST_FOR_A_FURTHER_CHECK: Duration = Duration::from_secs(20);

pub(super) struct Request<'a> {
    /// Only these packages' updates count, unless there are none.
    pub packages: &'a [String],
    pub launch: &'a Launch,
    pub tests: &'a Tests,
    pub session: &'a Session,
    pub uses_slurm: bool,
    /// The whole command line.
    pub words: &'a [OsString],
}

/// What all the applications' checks share.
struct Run<'a> {
    session: &'a Session,
    fail_on: Severity,
    options: Options,
    workspace: Workspace,
    documents: Documents,
    pending: &'a Pending,
    downloads: Downloads,
    cores: usize,
}

pub(super) fn run(request: &Request<'_>) -> Result<Verdict> {
    let Request { tests, session, uses_slurm, .. } = *request;
    let (out, began) = (&session.running.destination.out, Instant::now());
    let outputs = Outputs::claim(out, &files(request.words))?;
    let options = Options::of(request.words)?;
    let limit = session.budget.or(tests.coverage.is_none().then_some(DEFAULT_BUDGET));
    // On a cluster the budget is each application's, since nobody knows how long the queue is.
    Budget::start(limit.filter(|_| !uses_slurm))?;
    if uses_slurm {
        slurm::require_a_cluster()?;
    }
    sandbox::limit_memory(session.running.memory_limit);

    let workspace = Workspace { out: out.clone() };
    let pending = pending(request.packages, &workspace)?;
    let mut overview = Overview::new(pending.updates.clone(), upgrade::installed_versions()?, tests.fail_on);
    let applications = applications(&pending, &mut overview.remarks)?;
    if !request.packages.is_empty() {
        overview
            .remarks
            .push(format!("only the updates of these packages were considered: {}", list(request.packages)));
    }
    let documents = Documents::gather(&request.launch.open, &workspace.place("documents")?)?;
    let named = files(&[vec!["check".into()], options.that_matter()].concat());
    let sums = named
        .iter()
        .chain(&documents.given)
        .chain(&request.launch.home)
        .map(|file| checksum(file))
        .collect::<Result<Vec<_>>>()?;
    let facts = (env!("CARGO_PKG_VERSION"), &pending, &overview.installed, &applications, options.that_matter(), sums);
    let state = workspace.begin(format!("{:x}", Sha256::digest(format!("{facts:?}"))), session.resume)?;

    let cores = session.jobs.filter(|_| !uses_slurm).map_or_else(machine::fitting_jobs, |jobs| jobs.get().into());
    let mut all = survey::touched(applications, &pending, (&workspace, state), cores);
    let downloads = download(&pending, &all, &workspace)?;
    let run =
        Run { session, fail_on: tests.fail_on, options, workspace, documents, pending: &pending, downloads, cores };
    for one in all.iter_mut().filter(|one| !one.updates.is_empty()) {
        // Findings are judged again, since some may have been accepted since.
        one.summary = run.summary_of(one).filter(|summary| summary.verdict == Verdict::Clean);
        one.needs_more_time = one.summary.is_none();
    }

    let mut culprits = Culprits::default();
    let goes_further = tests.coverage.is_none();
    if uses_slurm {
        run.check_on_nodes(unfinished(&mut all).into_iter().map(|one| (one, limit)).collect(), Pass::Tasks)?;
        let rest = |one: &Checked| Some(limit?.saturating_sub(Duration::from_secs_f64(one.summary.as_ref()?.seconds)));
        let further = with_code_to_reach(&mut all).into_iter().map(|one| (rest(one), one));
        let further =
            further.filter(|(time, _)| goes_further && !cancelled() && *time > Some(LEAST_FOR_A_FURTHER_CHECK));
        run.check_on_nodes(further.map(|(time, one)| (one, time)).collect(), Pass::Further)?;
    } else {
        let end = |share: f64| limit.map(|limit| began + limit.mul_f64(share));
        run.check(unfinished(&mut all), Pass::Tasks, end(FIRST_PASS));
        culprits.name(&run, &mut all);
        run.check(unfinished(&mut all), Pass::Tasks, end(SECOND_PASS));
        culprits.name(&run, &mut all);
        if goes_further && end(LAST_PASS) > Some(Instant::now() + LEAST_FOR_A_FURTHER_CHECK) {
            run.check(with_code_to_reach(&mut all), Pass::Further, end(LAST_PASS));
        }
    }
    culprits.name(&run, &mut all);

    (overview.applications, overview.hold) = (all, culprits.hold(&pending));
    overview.seconds = began.elapsed().as_secs();
    overview.write(&outputs)?;
    Ok(overview.verdict())
}

fn pending(packages: &[String], workspace: &Workspace) -> Result<Pending> {
    let named = upgrade::installed(packages)?;
    let all = Pending::now()?;
    upgrade::discard_all_but(&all.updates, &workspace.place(DOWNLOADS)?)?;
    Ok(if named.is_empty() { all } else { Pending { updates: all.of(&named)?, ..all } })
}

/// Those that may be touched.
fn applications(pending: &Pending, remarks: &mut Vec<String>) -> Result<Vec<Application>> {
    if !pending.removed.is_empty() {
        remarks.push(format!("apt would remove these packages, which the checks keep: {}", list(&pending.removed)));
    }
    if pending.updates.is_empty() {
        remarks
            .extend((!upgrade::has_lists()?).then(|| "apt has no lists of packages; run: sudo apt update".to_owned()));
        return Ok(Vec::new());
    }
    sandbox::require_tools()?;
    sandbox::find_xvfb()?;
    let (present, absent): (Vec<_>, Vec<_>) =
        upgrade::applications()?.into_iter().partition(Application::has_its_program);
    if !absent.is_empty() {
        let names = list(absent.iter().map(|application| &application.name));
        remarks.push(format!("these desktop entries were left out, since their programs were not found: {names}"));
    }
    let (updates, applications) = (count(pending.updates.len(), "pending update"), count(present.len(), "application"));
    eprintln!("Finding out which of {applications} the {updates} may touch.");
    Ok(present)
}

/// A stopped run still says what it did not check.
fn download(pending: &Pending, applications: &[Checked], workspace: &Workspace) -> Result<Downloads> {
    let is_needed = |update: &&Update| applications.iter().any(|one| one.updates.contains(update));
    let folder = workspace.place(DOWNLOADS)?;
    match upgrade::download_all(&Vec::from_iter(pending.updates.iter().filter(is_needed).cloned()), &folder) {
        _ if cancelled() => Ok(Downloads::default()),
        downloads => downloads,
    }
}

/// Those that have had no turn go first, and of them the small ones, whose spare time then goes to the large.
fn unfinished(applications: &mut [Checked]) -> Vec<&mut Checked> {
    let mut unfinished = Vec::from_iter(applications.iter_mut().filter(|one| one.needs_more_time));
    unfinished.sort_by_key(|one| (one.summary.is_some(), one.updates.len()));
    unfinished
}

/// The one with the most goes first. One that has regressed needs no more.
fn with_code_to_reach(applications: &mut [Checked]) -> Vec<&mut Checked> {
    let unreached = |one: &Checked| {
        let places = one.summary.iter().flat_map(patchwalk_core::Summary::functions_that_did_not_run);
        places.map(|(_, functions)| functions.len()).sum::<usize>()
    };
    let mut open = Vec::from_iter(applications.iter_mut().filter(|one| one.verdict() != Verdict::Regressed));
    open.retain(|one| unreached(one) > 0);
    open.sort_by_cached_key(|one| Reverse(unreached(one)));
    open
}
