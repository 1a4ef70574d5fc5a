//! The whole pipeline on applications that exist only in memory, so that hundreds of runs take seconds.

mod application;
mod baselines;
mod cases;
mod coverage;
mod effects;
mod jobs;
mod launch;
mod parts;
mod patch_coverage;
mod properties;
mod reach;
mod redesigns;
mod review;
mod steering;
mod tasks;
mod thrift;

use std::collections::BTreeSet;
use std::iter::repeat_with;

use application::Application;
use fastrand::Rng;
use patchwalk_core::Summary;
use patchwalk_core::bundle::RunInfo;
use patchwalk_core::evidence::Evidence;
use patchwalk_core::plan::{Guidance, Guide, Phase};
use patchwalk_core::queue::{Assignment, Queue};
use patchwalk_core::settings::{Criterion, Settings};
use patchwalk_core::state::Pair;
use patchwalk_core::summary::judge;

const MAX_TOURS: usize = 3000;

fn event_coverage() -> Settings {
    Settings { coverage: Some(Criterion::Event), ..Settings::default() }
}

fn gather(applications: Pair<&Application>, settings: &Settings) -> Evidence {
    go_on(Evidence::new(settings.clone(), settings.oracle), Guide::None, applications, |_| {})
}

/// `keep` is told of each tour that has been taken in.
fn go_on(
    evidence: Evidence,
    guide: Guide,
    applications: Pair<&Application>,
    mut keep: impl FnMut(&Evidence),
) -> Evidence {
    let (mut chance, guidance) = (Rng::with_seed(evidence.settings.seed), Guidance { guide, ..Guidance::default() });
    let mut queue = Queue::new(evidence);
    loop {
        for Assignment { ticket, plan, briefing, evidence, .. } in queue.plan(&guidance, Phase::Open, |_| true) {
            let luck = Pair::from_fn(|_| chance.u64(..));
            let record = launch::tour(&plan, &briefing, &evidence, &guidance, applications, luck);
            record.iter().flat_map(|record| &record.trace.steps[1..]).for_each(|_| queue.note_step(ticket));
            queue.note_end(ticket, record);
        }
        if !queue.take_in() {
            return queue.into_evidence();
        }
        keep(queue.evidence());
        assert!(queue.evidence().tours.len() < MAX_TOURS, "the run does not end by itself");
    }
}

fn about(settings: &Settings) -> RunInfo {
    RunInfo { settings: settings.clone(), ..RunInfo::default() }
}

fn check(before: &Application, after: &Application, settings: &Settings) -> Summary {
    judge(&gather(Pair::new(before, after), settings), &about(settings))
}

/// The same check with the seeds from 0 up, which decide the applications' races too.
fn checks<'a>(before: &'a Application, after: &'a Application) -> impl Iterator<Item = Summary> + 'a {
    let mut seeds = 0..;
    repeat_with(move || check(before, after, &Settings { seed: seeds.next().unwrap(), ..event_coverage() }))
}

fn titles(summary: &Summary) -> Vec<String> {
    summary.findings.iter().map(|finding| format!("{}: {}", finding.severity, finding.title)).collect()
}

fn ids(summary: &Summary) -> BTreeSet<String> {
    summary.findings.iter().map(|finding| finding.id.clone()).collect()
}
