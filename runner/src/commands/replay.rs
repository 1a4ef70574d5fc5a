//! `replay`.

use anyhow::{Context, Result};
use patchwalk_core::compare::Kind;
use patchwalk_core::evidence::Evidence;
use patchwalk_core::plan::replay_of;
use patchwalk_core::state::Pair;
use patchwalk_core::state::words::{brief, capitalise};
use patchwalk_core::trace::Trace;
use patchwalk_core::{Bundle, Finding, Severity, Verdict};

use super::recipe::{self, Given};
use super::{check, stored};
use crate::cli::{Launch, Replay, Running};
use crate::launcher::Launcher;
use crate::login::Login;
use crate::output::{Watch, say};
use crate::run::{self, Budget, Launches};
use crate::subject::{Patch, Subject};

/// A finding that came and went gets this many launches to show itself.
const TRIES_IF_INTERMITTENT: usize = 12;

pub(super) fn run(replay: Replay) -> Result<Verdict> {
    let Replay { bundle, finding, before, after, watch, patching, revisions, running, mut launch } = replay;
    let bundle = stored::open(&bundle)?;
    let summary = bundle.judge(bundle.oracle());
    let findings = finding.split(',').map(|id| stored::finding(&summary, id)).collect::<Result<Vec<_>, _>>()?;
    let announce = |finding: &Finding| say(&format!("{}  {}  {}", finding.severity, finding.id, finding.title));
    announce(findings[0]);

    let is_named = before.is_some() || revisions.git.is_some();
    let given = recipe::follow(&bundle.about().recipe, Given::new(before, after, patching, revisions), &mut launch)?;
    if let Given::Names(names) = &given {
        say(&format!("Starting {}, each in a sandbox.", names.join(" and ")));
    }
    if let Given::Patched(app, Patch::Given(patch)) = &given {
        say(&format!("Starting {app} with and without {patch}, each in a sandbox."));
    }
    recipe::announce(&launch);
    let advised = |error: anyhow::Error| match is_named {
        true => error,
        false => anyhow::anyhow!("{error:#}\n  help: if the two versions are elsewhere now, {}", recipe::NAME_THEM),
    };
    let (budget, login) = (Budget::start(None)?, Login::read(&running, &mut launch.value, &mut [])?);
    let subjects = check::prepare(&given, &launch, &login).map_err(advised)?;
    let tell = |trace: &Trace, conclusion: &str| {
        for (number, (_, act)) in (1..).zip(trace.steps.iter().filter_map(|step| step.acts.first())) {
            say(&format!("  {number}. {}", capitalise(&act.words)));
        }
        say(conclusion);
    };
    let mut retrial =
        Retrial { bundle: &bundle, finding: findings[0], launch: &launch, running: &running, login: &login, budget };
    let mut verdict = retrial.make(&subjects, watch, tell).map_err(advised)?.0;
    for finding in &findings[1..] {
        if verdict == Verdict::Regressed {
            break;
        }
        announce(finding);
        retrial.finding = finding;
        match retrial.make(&subjects, watch, tell).map_err(advised)?.0 {
            Verdict::Clean => {}
            other => verdict = other,
        }
    }
    Ok(verdict)
}

/// A finding's steps, to be taken again on any two versions.
pub(super) struct Retrial<'a> {
    pub bundle: &'a Bundle,
    pub finding: &'a Finding,
    pub launch: &'a Launch,
    pub running: &'a Running,
    pub login: &'a Login,
    pub budget: Budget,
}

impl Retrial<'_> {
    /// `Regressed` if it shows and `Clean` if it is gone, with a sentence that says so. `tell` hears of each launch.
    pub fn make(&self, subjects: &[Subject], watch: bool, tell: impl Fn(&Trace, &str)) -> Result<(Verdict, String)> {
        let Self { bundle, finding, launch, running, login, budget } = self;
        let mut settings = bundle.about().settings.clone();
        settings.masks.extend(recipe::masks(launch, login));
        let mut evidence = bundle.evidence_under(settings, bundle.oracle());
        let conditions = check::conditions(subjects, bundle.about());
        let launcher = Launcher::new(subjects, login, conditions).adjusted(launch);
        let launches = Launches::new(subjects, &launcher, running);

        let tries = if finding.recurrence.seen < finding.recurrence.tries { TRIES_IF_INTERMITTENT } else { 1 };
        let mut outcome = (Verdict::Incomplete, "The replay was stopped.".to_owned());
        for _ in (0..tries).take_while(|_| budget.phase().is_some()) {
            let mut watch = watch.then(|| Watch::begin(&running.destination.out, finding)).transpose()?;
            let trace = run::replay(
                &replay_of(finding.basis.at, &finding.basis.keys, &evidence),
                &evidence,
                &launches,
                watch.as_mut(),
            );
            evidence.absorb(trace.map_err(|error| login.conceal_error(error))?.context("the replay was stopped")?);
            outcome = conclude(finding, &evidence);
            tell(evidence.tours.trace(evidence.tours.len() - 1), &outcome.1);
            if let Some(watch) = watch {
                say(&format!("Pictures: {}", watch.end(&outcome.1)?.display()));
            }
            if outcome.0 == Verdict::Regressed {
                break;
            }
        }
        Ok(outcome)
    }
}

/// What the latest tour says of a finding.
fn conclude(finding: &Finding, evidence: &Evidence) -> (Verdict, String) {
    let tour = evidence.tours.len() - 1;
    let (trace, episodes) = (evidence.tours.trace(tour), evidence.episodes(tour));
    let stretches = || episodes.iter().flat_map(|episode| &episode.stretches);
    let shown =
        finding.basis.differences.iter().find_map(|known| stretches().rfind(|stretch| stretch.plain_key == known.key));
    if let Some(stretch) = shown {
        let values = stretch.mismatches[0].values.as_ref();
        let Pair { before, after } =
            values.map(|value| if value.is_empty() { "nothing".to_owned() } else { brief(value) });
        return (Verdict::Regressed, format!("It shows again. Before: {before}. After: {after}."));
    }
    let at_the_end =
        stretches().filter(|stretch| stretch.steps.end == trace.steps.len()).map(|stretch| &stretch.mismatches[0]);
    let mut obstacles = at_the_end
        .filter(|other| other.severity >= Severity::Broken && (other.kind == Kind::Status || other.is_of_window()));
    let is_cut_short =
        trace.result.interrupted || (trace.result.reached.is_empty() && !trace.request.script.is_empty());
    match obstacles.next() {
        Some(other) if other.kind == Kind::Status => {
            (Verdict::Incomplete, format!("It cannot be seen: the new version {}.", other.values.after))
        }
        Some(_) => (Verdict::Incomplete, "It cannot be seen: the new version has other windows open.".to_owned()),
        None if is_cut_short => (Verdict::Incomplete, "Its steps could not be followed to the end.".to_owned()),
        None => (Verdict::Clean, "It did not show.".to_owned()),
    }
}
