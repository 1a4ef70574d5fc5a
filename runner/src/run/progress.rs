//! Shows how a run is going: a live line on a terminal, and an occasional plain line elsewhere.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use patchwalk_core::queue::Assignment;
use patchwalk_core::state::words::count;

use super::Budget;

const TICK: Duration = Duration::from_millis(120);
const BETWEEN_PLAIN_LINES: Duration = Duration::from_secs(15);

pub(crate) struct Progress {
    bar: ProgressBar,
    last_plain_line: Mutex<Instant>,
}

impl Progress {
    pub fn new(budget: &Budget) -> Self {
        let limit = budget.limit.map(|limit| format!(" of {}", humantime::format_duration(limit))).unwrap_or_default();
        let template = format!("{{spinner}} {{elapsed}}{limit} · {{pos}} steps · {{wide_msg}}");
        let bar = ProgressBar::new_spinner()
            .with_style(ProgressStyle::with_template(&template).expect("the template is valid"));
        bar.enable_steady_tick(TICK);
        Self { bar, last_plain_line: Mutex::new(Instant::now()) }
    }

    pub fn begin(&self, Assignment { plan, briefing, evidence, .. }: &Assignment) {
        let events = evidence.graphs.before.coverage().events;
        let (feasible, doing) = (events.total - events.infeasible, plan.request.purpose.words());
        self.bar.set_message(format!(
            "{} of {feasible} events · {} · {doing}",
            events.covered,
            count(briefing.findings, "finding")
        ));
    }

    pub fn step(&self) {
        self.bar.inc(1);
        let Ok(mut last) = self.last_plain_line.lock() else { return };
        if self.bar.is_hidden() && last.elapsed() >= BETWEEN_PLAIN_LINES {
            *last = Instant::now();
            eprintln!("{} s · {} steps · {}", self.bar.elapsed().as_secs(), self.bar.position(), self.bar.message());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
