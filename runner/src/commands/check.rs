//! `check`, `demo`, `rip` and `record`.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use patchwalk_core::bundle::RunInfo;
use patchwalk_core::evidence::{Evidence, Scope, Tours};
use patchwalk_core::notes::Mentions;
use patchwalk_core::plan::{Guidance, Guide};
use patchwalk_core::queue::Queue;
use patchwalk_core::settings::{Criterion, Mode, Settings, Tier};
use patchwalk_core::state::Pair;
use patchwalk_core::state::words::{count, printable};
use patchwalk_core::summary::judge;
use patchwalk_core::{Bundle, Note, Verdict};

use super::guides::{self, Source};
use super::recipe::{self, Given};
use super::{machine, stored};
use crate::cancel::cancelled;
use crate::cli::{Launch, Session, Splitting, Tests};
use crate::driver::Conditions;
use crate::failure::Failure;
use crate::input::accept_file::AcceptFile;
use crate::input::{notes, written_tests};
use crate::launcher::Launcher;
use crate::login::Login;
use crate::output::{Folder, Logs, Outputs};
use crate::privacy::command_line::without_secrets;
use crate::run::{self, Budget, Journal, Launches};
use crate::site::Site;
use crate::stopwatch::{self, Stage};
use crate::subject::{self, Form, Subject};
use crate::{calendar, sandbox};

const DEFAULT_BUDGET: Duration = Duration::from_secs(600);

pub(super) enum Job {
    Check(Tests, Splitting),
    Rip,
    Record(Option<Criterion>),
}

pub(super) fn explore(
    job: Job,
    mut given: Given,
    mut launch: Launch,
    session: &Session,
    inputs: &[PathBuf],
) -> Result<Verdict> {
    let outputs = Outputs::claim(&session.running.destination.out, inputs)?;
    let (running, settings) = (&session.running, settings(&job, session));
    let budget = Budget::start(session.budget.or(settings.coverage.is_none().then_some(DEFAULT_BUDGET)))?;
    let budget = budget.ending_early(session.steps, session.until_finding);
    let tests = if let Job::Check(tests, _) = &job { Some(tests) } else { None };
    let source = source(&job, &mut given, &mut launch)?;
    let given_notes = tests.and_then(|tests| tests.notes.as_deref()).map(notes::read).transpose()?;
    let accept_file = tests.map(|tests| AcceptFile::find(tests.accepted.file.as_deref())).transpose()?.flatten();
    let (names, mut written): (Vec<_>, Vec<_>) =
        written_tests::read(tests.map_or(&[], |tests| &tests.written))?.into_iter().unzip();
    let login = Login::read(running, &mut launch.value, &mut written)?;
    let mut subjects = prepare(&given, &launch, &login)?;
    subjects.truncate(if settings.mode.has_one_side() { 1 } else { 2 });

    let mut about = describe(&subjects, settings, &given, &launch, &login);
    (about.fingerprints, about.began) = (subject::fingerprints(&subjects, &launch)?, budget.began());
    about.settings.written = names;
    if about.settings.mode == Mode::Check {
        about.settings.changes = subject::compare(&mut subjects, |text| login.conceal(text))?;
    }
    about.accepted = accept_file.map(|file| file.entries).unwrap_or_default();
    let guide = source.map(|source| source.into_guide(&mut about)).transpose()?;
    let old_notes = if about.settings.mode == Mode::Record {
        about.old_notes.clone()
    } else {
        std::mem::take(&mut about.old_notes)
    };
    let notes =
        notes::between(&old_notes, &about.settings.versions, &subjects[subjects.len() - 1].release, given_notes);
    about.notes = notes.into_iter().map(|note| Note::new(&note.source, login.conceal(&note.text))).collect();

    let resumed = session.resume.then(|| resume(&outputs.folder, &mut about, &subjects, &launch));
    let (resumed, journal) = resumed.transpose()?.flatten().unzip();
    let mut evidence = resumed.unwrap_or_else(|| Evidence::new(about.settings.clone(), about.settings.oracle));
    let (mut guide, mut scope) = guide.unwrap_or((Guide::None, Scope::Whole));
    if let Some(path) = &session.only_tests {
        (guide, scope) = (Guide::OnlyCoverage, Scope::Tests(serde_json::from_slice(&fs::read(path)?)?));
    } else if session.monkey {
        guide = Guide::Monkey;
    }
    evidence.scope = scope;
    let written = if about.shard.is_none_or(|shard| shard.number == 1) { written } else { Vec::new() };
    let guidance =
        Guidance { guide, written, mentions: Mentions::of(&about.notes), only_explores: session.only_explore };

    let launcher = Launcher::new(&subjects, &login, conditions(&subjects, &about));
    let launcher = launcher.adjusted(&launch).logging_to(Logs::new(&outputs.folder, session.resume));
    let (launches, mut queue) = (Launches::new(&subjects, &launcher, running), Queue::new(evidence));
    let mut journal = Journal::new(&outputs.folder, journal.flatten(), &about);
    let gathered = Stage::Rounds.time(|| run::gather(&mut queue, &guidance, &launches, &budget, &about, &mut journal));
    let evidence = queue.into_evidence();
    let mut ending = about.clone();
    ending.remarks.extend(launcher.unused_names());
    ending.remarks.extend((!session.only_explore).then(|| launches.remarks_on_costs()).into_iter().flatten());
    match gathered.map_err(|error| login.conceal_error(error)) {
        Err(error) if evidence.tours.is_empty() => return Err(error),
        Err(error) => {
            eprintln!("error: {}", printable(&error.to_string()));
            ending.incomplete_reason = Some("the run broke off; go on with --resume".to_owned());
        }
        Ok(()) => {}
    }
    ending.incomplete_reason = guides::unfollowed(&guidance.guide, &evidence).or(ending.incomplete_reason);
    let verdict = conclude(evidence, ending, &budget, &outputs, journal)?;
    if let Some(path) = &session.timings {
        fs::write(path, stopwatch::report())?;
    }
    Ok(verdict)
}

/// The earlier run that this one goes by, if any.
fn source(job: &Job, given: &mut Given, launch: &mut Launch) -> Result<Option<Source>> {
    let Some(baseline) = Source::baseline_in(given)? else {
        let Job::Check(_, Splitting { plan: Some(plan), shard: Some(shard), .. }) = job else { return Ok(None) };
        return Source::plan(plan, *shard).map(Some);
    };
    let Job::Check(tests @ Tests { isolated: false, .. }, Splitting { plan: None, .. }) = job else {
        let cause = "a baseline can only be checked against, on one machine and without --isolated";
        bail!(Failure::new(cause, "give the old version itself"));
    };
    let cause = "a baseline has only its own steps, and cannot take --tests";
    ensure!(tests.written.is_empty(), Failure::new(cause, "give the old version itself"));
    let has_the_tests = [None, Some(Criterion::Tasks), Some(Criterion::Event), baseline.about().settings.coverage]
        .contains(&tests.coverage);
    ensure!(has_the_tests, Failure::new("the baseline lacks the tests of this --coverage", "record it with the same"));
    recipe::complete(launch, &baseline.about().recipe)?;
    recipe::announce(launch);
    Ok(Some(baseline))
}

fn describe(subjects: &[Subject], mut settings: Settings, given: &Given, launch: &Launch, login: &Login) -> RunInfo {
    let (first, last) = (&subjects[0], &subjects[subjects.len() - 1]);
    let concealed = |text: &str| without_secrets(&login.conceal(text));
    let label = |subject: &Subject| concealed(&subject.label);
    settings.masks = recipe::masks(launch, login);
    settings.has_session = login.is_given();
    settings.has_documents = !launch.open.is_empty();
    settings.versions = Pair::new(first, last).map(|subject| subject.release.version.clone());
    RunInfo {
        version: env!("CARGO_PKG_VERSION").to_owned(),
        subjects: Pair::from_fn(|side| subjects.get(side as usize).map(label).unwrap_or_default()),
        full_versions: Pair::new(first, last).map(|subject| concealed(&subject.release.full_version)),
        settings,
        patched: last.patched.clone(),
        remarks: Vec::from_iter(last.remark.clone()),
        recipe: recipe::of(given, launch, login, subjects),
        clock: calendar::this_minute(),
        old_notes: notes::digest(&first.release),
        ..RunInfo::default()
    }
}

/// The tours that the same run has made so far, if it has left any, and its journal, if it was cut off.
fn resume(
    folder: &Folder,
    about: &mut RunInfo,
    subjects: &[Subject],
    launch: &Launch,
) -> Result<Option<(Evidence, Option<PathBuf>)>> {
    let mut refusal = None;
    for run in stored::left_in(folder) {
        let mut continued = about.clone();
        match run.and_then(|(earlier, journal)| go_on(&earlier, &mut continued, folder).map(|()| (earlier, journal))) {
            Ok((earlier, journal)) => {
                subject::require_unchanged(subjects, launch, earlier.about(), about)?;
                *about = continued;
                if is_live(subjects) {
                    about.incomplete_reason =
                        Some("it was resumed, and a live site may have changed meanwhile".to_owned());
                }
                eprintln!("Going on after {}.", count(earlier.traces().len(), "tour"));
                return Ok(Some((earlier.evidence_under(about.settings.clone(), about.settings.oracle), journal)));
            }
            Err(failure) => refusal = refusal.or(Some(failure)),
        }
    }
    refusal.map_or(Ok(()), Err)?;
    eprintln!("note: there is no run in {} to resume, so this one starts afresh", folder.path.display());
    Ok(None)
}

fn go_on(earlier: &Bundle, about: &mut RunInfo, folder: &Folder) -> Result<(), Failure> {
    let old = earlier.about();
    // Merged shards go on as one run, which needs no plan.
    if about.guide.is_none() && old.shard.is_none() && old.settings.baseline.is_none() {
        (about.guide, about.settings.is_surveyed) = (old.guide, old.settings.is_surveyed);
    }
    let difference = (!old.is_whole()).then_some("lost some of its data to --only or --redact");
    let difference = difference.or((old.shard != about.shard).then_some("another --shard"));
    if let Some(difference) = difference.or(old.difference_from(about)) {
        let cause = format!("the run in {} cannot be resumed: it has {difference}", folder.path.display());
        return Err(Failure::new(cause, "give the same command as then, or leave out --resume to start afresh"));
    }
    (about.clock, about.seconds) = (old.clock, old.seconds);
    if let (Some(now), Some(then)) = (&mut about.settings.baseline, &old.settings.baseline) {
        now.days.after.extend(&then.days.after);
    }
    Ok(())
}

fn conclude(
    mut evidence: Evidence,
    mut about: RunInfo,
    budget: &Budget,
    outputs: &Outputs,
    journal: Journal<'_>,
) -> Result<Verdict> {
    about.seconds = ((about.seconds + budget.elapsed().as_secs_f64()) * 10.0).round() / 10.0;
    let mut summary = judge(&evidence, &about);
    summary.about.is_short = about.settings.mode == Mode::Record && !summary.unfinished.is_empty();
    evidence.gallery.keep(&Vec::from_iter(summary.all_findings().filter_map(|finding| finding.basis.illustration)));
    if outputs.write_unless_stopped(&summary, &evidence, was_stopped_at_once(&evidence.tours, budget))? {
        journal.discard();
    }
    Ok(summary.verdict)
}

/// Whether it was stopped before its first step, or before the end of its first tour with most of its budget left.
fn was_stopped_at_once(tours: &Tours, budget: &Budget) -> bool {
    let is_early = cancelled() && budget.limit.is_none_or(|limit| budget.elapsed() < limit / 2);
    tours.traces().all(|trace| trace.result.interrupted && (is_early || trace.steps.len() == 1))
}

/// Makes the applications ready to be launched, or says what is lacking.
pub(super) fn prepare(given: &Given, launch: &Launch, login: &Login) -> Result<Vec<Subject>> {
    let subjects = given.prepare(launch).map_err(|error| login.conceal_error(error))?;
    login.require_a_use(&subjects)?;
    require_tools(&subjects)?;
    Site::notice(sites(&subjects)).inspect(|notice| eprintln!("note: {notice}"));
    Ok(subjects)
}

fn require_tools(subjects: &[Subject]) -> Result<()> {
    sandbox::require_tools()?;
    for subject in subjects {
        match subject.form {
            Form::Program(_) => sandbox::find_xvfb()?,
            Form::Site(_) => sandbox::find_chromium()?,
        };
    }
    Ok(())
}

pub(super) fn conditions(subjects: &[Subject], about: &RunInfo) -> Conditions {
    // A live server rejects what is far from the real time.
    let clock = if is_live(subjects) { calendar::this_minute() } else { about.clock };
    Conditions { clock, no_pixels: about.settings.no_pixels }
}

fn sites(subjects: &[Subject]) -> impl Iterator<Item = &Site> {
    subjects.iter().filter_map(|subject| if let Form::Site(site) = &subject.form { Some(site) } else { None })
}

fn is_live(subjects: &[Subject]) -> bool {
    sites(subjects).any(|site| site.is_live)
}

fn settings(job: &Job, session: &Session) -> Settings {
    let common = Settings {
        seed: session.seed,
        no_sampling: session.no_sampling,
        no_steering: session.no_steering,
        no_pixels: session.no_pixels,
        jobs: session.jobs.map_or_else(machine::fitting_jobs, |jobs| jobs.get().into()),
        ..Settings::default()
    };
    let all_of = |coverage| if coverage == Criterion::Tasks { Tier::Tasks } else { Tier::Events };
    match *job {
        Job::Check(Tests { coverage, require, oracle, isolated, fail_on, ref pin, .. }, _) => {
            let pins = pin.as_chunks().0.iter().map(|[old, new]| Pair::new(old.clone(), new.clone())).collect();
            let required_patch = require.and_then(|require| require.patch);
            let require = require.map_or(coverage.map_or(Tier::Commands, all_of), |require| require.tier);
            Settings { coverage, require, required_patch, oracle, isolated, fail_on, pins, ..common }
        }
        Job::Rip => Settings { mode: Mode::Rip, ..common },
        Job::Record(coverage) => {
            Settings { mode: Mode::Record, coverage, require: coverage.map_or(Tier::Events, all_of), ..common }
        }
    }
}
