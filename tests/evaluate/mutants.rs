//! How many seeded faults a default run finds.

use std::collections::BTreeMap;

use patchwalk_core::{Finding, Severity};

use crate::applications::{Application, JALIGNER, TERRAINTOOL, TODOMVC};
use crate::lab::{Lab, in_parallel};
use crate::seeding::{FAULT_CLASSES, Mutant, draw};
use crate::table::{head, row, share};
use crate::visibility::effects;

pub const APPLICATIONS: [Application; 3] = [TODOMVC, JALIGNER, TERRAINTOOL];
/// Every mutant gets the beginning of a default run, and a visible survivor gets more of it.
const FIRST_STEPS: usize = 200;
const ALL_STEPS: usize = 5000;
const BUDGET: &str = "3m";

pub struct Outcome {
    pub mutant: Mutant,
    /// The severity of the default run's first finding.
    pub found: Option<Severity>,
    /// What the long runs saw of one that survived the first steps.
    seen: Option<Finding>,
}

fn default_run(lab: &Lab, mutant: &Mutant, steps: usize) -> Option<Severity> {
    let options = ["--until-finding", "--steps", &steps.to_string(), "--budget", BUDGET];
    lab.check(&mutant.name(), mutant.subjects.each_ref(), &options).summary.findings.first().map(|it| it.severity)
}

pub fn first_runs(lab: &Lab) -> Vec<Outcome> {
    let mutants = Vec::from_iter(APPLICATIONS.into_iter().flat_map(|application| draw(lab, application)));
    let found = in_parallel(&mutants, |mutant| default_run(lab, mutant, FIRST_STEPS));
    mutants.into_iter().zip(found).map(|(mutant, found)| Outcome { mutant, found, seen: None }).collect()
}

fn all_runs(lab: &Lab) -> Vec<Outcome> {
    let mut outcomes = first_runs(lab);
    let seen = BTreeMap::from_iter(in_parallel(&APPLICATIONS, |application| {
        let survivors =
            outcomes.iter().filter(|it| it.found.is_none() && it.mutant.application.name == application.name);
        (application.name, effects(lab, *application, survivors.map(|it| it.mutant.site).collect()))
    }));
    for Outcome { mutant, seen: own, .. } in &mut outcomes {
        *own = seen[mutant.application.name].get(&mutant.site).cloned();
    }
    let found =
        in_parallel(&outcomes, |it| it.seen.as_ref().map_or(it.found, |_| default_run(lab, &it.mutant, ALL_STEPS)));
    outcomes.into_iter().zip(found).map(|(outcome, found)| Outcome { found, ..outcome }).collect()
}

pub fn study(lab: &Lab) {
    let outcomes = all_runs(lab);
    let tally = |name: &str, is_counted: &dyn Fn(&Mutant) -> bool| {
        let count =
            |test: fn(&Outcome) -> bool| outcomes.iter().filter(|it| is_counted(&it.mutant) && test(it)).count();
        let (all, found) = (count(|_| true), count(|it| it.found.is_some()));
        let visible = count(|it| it.found.is_some() || it.seen.is_some());
        let early = count(|it| it.found.is_some() && it.seen.is_none());
        let failing = count(|it| it.found >= Some(Severity::Changed));
        row(&[&name, &all, &visible, &share(found, visible), &share(found, all), &early, &failing]);
    };
    let columns = |first| {
        [first, "Mutants", "Visible", "Found, of the visible", "Found, of all", "In the first steps", "With exit 1"]
    };
    head(&columns("Application"));
    APPLICATIONS.iter().for_each(|it| tally(it.name, &|mutant| mutant.application.name == it.name));
    tally("All", &|_| true);
    head(&columns("Fault class"));
    FAULT_CLASSES.iter().enumerate().for_each(|(class, name)| tally(name, &|mutant| mutant.class == class));
    head(&["Not found, in", "Fault", "What the long runs saw"]);
    for Outcome { mutant, seen, .. } in outcomes.iter().filter(|it| it.found.is_none()) {
        let seen = seen.as_ref().map_or("Nothing", |finding| &finding.title);
        row(&[&mutant.application.name, &format!("`{}`", mutant.words), &seen]);
    }
}
