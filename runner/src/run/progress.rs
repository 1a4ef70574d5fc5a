//! Shows how a run is going: a live line on a terminal, and an occasional plain line elsewhere.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use patchwalk_core::bundle::RunInfo;
use patchwalk_core::queue::Assignment;
use patchwalk_core::remaining::tasks::tasks;
use patchwalk_core::state::words::{brief, count, printable};
use patchwalk_core::summary::judge;

use super::Budget;

const TICK: Duration = Duration::from_millis(120);
/// The pause between plain lines grows from the first to the second.
const BETWEEN_PLAIN_LINES: (Duration, Duration) = (Duration::from_secs(2), Duration::from_secs(15));

pub(crate) struct Progress<'a> {
    about: &'a RunInfo,
    bar: ProgressBar,
    last_plain_line: Instant,
    /// How the run stood when the latest tour was planned.
    standing: String,
    /// How many findings there were then, and the ids of those that have been shown.
    findings: usize,
    shown: BTreeSet<String>,
}

impl<'a> Progress<'a> {
    pub fn new(budget: &Budget, about: &'a RunInfo) -> Self {
        let limit = budget.limit.map(|limit| format!(" of {}", humantime::format_duration(limit))).unwrap_or_default();
        let template = format!("{{spinner}} {{elapsed}}{limit} · {{pos}} steps · {{wide_msg}}");
        let style = ProgressStyle::with_template(&template).expect("the template is valid");
        let bar = ProgressBar::new_spinner().with_style(style).with_message("starting");
        bar.enable_steady_tick(TICK);
        Self {
            about,
            bar,
            last_plain_line: Instant::now(),
            standing: String::new(),
            findings: 0,
            shown: BTreeSet::new(),
        }
    }

    pub fn begin(&mut self, Assignment { plan, briefing, evidence, .. }: &Assignment) {
        let (events, tasks) = (evidence.graphs.before.coverage().events, tasks(evidence));
        let (feasible, done) = (events.total - events.infeasible, tasks.iter().filter(|(_, is_done)| *is_done).count());
        self.standing = match evidence.tours.is_empty() {
            true => String::new(),
            false => format!(
                "{done} of {} · {} of {feasible} events · {} · ",
                count(tasks.len(), "task"),
                events.covered,
                count(briefing.findings, "finding")
            ),
        } + plan.request.purpose.words();
        if std::mem::replace(&mut self.findings, briefing.findings) < briefing.findings {
            let findings = judge(evidence, self.about).findings;
            let failing =
                findings.iter().filter(|finding| finding.confirmed && finding.fails(evidence.settings.fail_on));
            for finding in failing.filter(|finding| self.shown.insert(finding.id.clone())) {
                self.bar.suspend(|| eprintln!("found: {}", printable(&finding.title)));
            }
        }
    }

    pub fn step(&mut self, words: &str) {
        self.bar.inc(1);
        self.bar.set_message(format!("{}: {}", self.standing, brief(words)));
        let pause = (self.bar.elapsed() / 2).clamp(BETWEEN_PLAIN_LINES.0, BETWEEN_PLAIN_LINES.1);
        if self.bar.is_hidden() && self.last_plain_line.elapsed() >= pause {
            self.last_plain_line = Instant::now();
            eprintln!(
                "{} s · {} · {}",
                self.bar.elapsed().as_secs(),
                count(self.bar.position() as usize, "step"),
                self.standing
            );
        }
    }
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
