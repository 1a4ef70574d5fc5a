//! How many seeded faults a default run finds.

use patchwalk_core::{Severity, Summary};

use crate::applications::{Application, JALIGNER, TERRAINTOOL, TODOMVC};
use crate::lab::{Lab, in_parallel};
use crate::seeding::{FAULT_CLASSES, Mutant, draw};
use crate::table::{head, plot_shares, row, share};

pub const APPLICATIONS: [Application; 3] = [TODOMVC, JALIGNER, TERRAINTOOL];

pub struct Outcome {
    pub mutant: Mutant,
    /// The worst finding of the default run.
    pub found: Option<Severity>,
    /// What the long run saw of one that survived.
    seen: Option<String>,
}

impl Outcome {
    fn is_visible(&self) -> bool {
        self.found.is_some() || self.seen.is_some()
    }
}

/// The budgets of the default run, and of the long one.
fn budgets(lab: &Lab) -> [&'static str; 2] {
    lab.size(["30s", "90s"], ["1m", "10m"])
}

pub fn default_runs(lab: &Lab) -> Vec<Outcome> {
    let options = ["--budget", budgets(lab)[0]];
    let mutants = Vec::from_iter(APPLICATIONS.into_iter().flat_map(|it| draw(lab, it, lab.size(12, 68))));
    // Every finding is put down to its mutant, so the original must have none.
    in_parallel(&APPLICATIONS, |application| {
        let original = application.fetch(lab);
        let run = lab.check(&format!("{}/original", application.name), [&original, &original], &options);
        assert!(run.summary.findings.is_empty(), "a false alarm: see {}", run.folder.display());
    });
    let worst = in_parallel(&mutants, |mutant| {
        let run = lab.check(&mutant.name(), mutant.subjects.each_ref(), &options);
        run.summary.findings.iter().map(|finding| finding.severity).max()
    });
    mutants.into_iter().zip(worst).map(|(mutant, found)| Outcome { mutant, found, seen: None }).collect()
}

/// By the strictest oracle that removes noise, and by the default one, which alone sees pictures. The run has other
/// tours than the default one, and samples nothing.
fn long_run(lab: &Lab, mutant: &Mutant) -> Option<String> {
    let options = ["--oracle", "L3", "--no-sampling", "--seed", "1", "--budget", budgets(lab)[1]];
    let run = lab.check(&mutant.name(), mutant.subjects.each_ref(), &options);
    let pictured = run.bundle().judge(Default::default());
    let recurring = |summary: &Summary| {
        let doubtful = summary.unconfirmed.iter().filter(|it| it.recurrence.seen > 1);
        summary.findings.iter().chain(doubtful).next().map(|finding| finding.title.clone())
    };
    recurring(&run.summary).or_else(|| recurring(&pictured))
}

pub fn study(lab: &Lab) {
    let mut outcomes = default_runs(lab);
    let seen = in_parallel(&outcomes, |it| it.found.is_none().then(|| long_run(lab, &it.mutant)).flatten());
    outcomes.iter_mut().zip(seen).for_each(|(outcome, seen)| outcome.seen = seen);

    let tally = |name: &str, is_counted: &dyn Fn(&Mutant) -> bool| {
        let count =
            |test: fn(&Outcome) -> bool| outcomes.iter().filter(|it| is_counted(&it.mutant) && test(it)).count();
        let (all, visible, found) = (count(|_| true), count(Outcome::is_visible), count(|it| it.found.is_some()));
        let failing = count(|it| it.found >= Some(Severity::Changed));
        row(&[&name, &all, &visible, &share(found, visible), &share(found, all), &failing]);
    };
    let columns = |first| [first, "Mutants", "Visible", "Found, of the visible", "Found, of all", "With exit 1"];
    head(&columns("Application"));
    APPLICATIONS.iter().for_each(|it| tally(it.name, &|mutant| mutant.application.name == it.name));
    tally("All", &|_| true);
    head(&columns("Fault class"));
    FAULT_CLASSES.iter().enumerate().for_each(|(class, name)| tally(name, &|mutant| mutant.class == class));
    let bars = FAULT_CLASSES.into_iter().enumerate().map(|(class, name)| {
        let own = outcomes.iter().filter(|it| it.mutant.class == class);
        (name, own.clone().filter(|it| it.found.is_some()).count(), own.count())
    });
    plot_shares("Found, in % of all mutants", bars);
    head(&["Survivor", "Fault", "What the long run saw"]);
    for Outcome { mutant, seen, .. } in outcomes.iter().filter(|it| it.found.is_none()) {
        row(&[&mutant.name(), &mutant.words, &seen.as_deref().unwrap_or_default()]);
    }
}
