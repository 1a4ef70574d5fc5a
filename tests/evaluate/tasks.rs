//! The main tasks of whole applications, and a fault that was planted in one of those tasks.

use patchwalk_core::Severity;

use crate::lab::{Lab, in_the_corpus};
use crate::table::{head, row};

const BUDGET: &str = "5m";

pub fn study(lab: &Lab) {
    head(&[
        "Application",
        "Seconds",
        "Verdict",
        "Findings that fail it",
        "Tasks",
        "Changed functions that ran",
        "Done",
    ]);
    for name in &lab.applications {
        let options = ["--coverage", "tasks", "--budget", BUDGET];
        let run = lab.check_in(&in_the_corpus(name), name, ["before", "after"], &options).summary;
        let failing = run.findings.iter().filter(|finding| finding.fails(Severity::Changed)).count();
        let tasks = format!("{} of {}", run.tasks.iter().filter(|task| task.done).count(), run.tasks.len());
        let patch = run.coverage.patch.filter(|tally| tally.total > 0);
        let patch = patch.map(|tally| format!("{} of {}", tally.covered, tally.total)).unwrap_or_default();
        row(&[name, &run.seconds.round(), &run.verdict, &failing, &tasks, &patch, &run.done.join(", ")]);
    }
}

/// Of those that have a `faulty` beside their `after`.
pub fn planted(lab: &Lab) {
    head(&["With a planted fault", "Seconds", "Severity", "The first finding"]);
    for name in lab.applications.iter().filter(|name| in_the_corpus(name).join("faulty").exists()) {
        let options = ["--until-finding=changed", "--budget", BUDGET];
        let run = lab.check_in(&in_the_corpus(name), name, ["after", "faulty"], &options).summary;
        match run.findings.first() {
            Some(finding) => row(&[name, &run.seconds.round(), &finding.severity, &finding.title]),
            None => row(&[
                name,
                &run.seconds.round(),
                &"",
                &format!("None, and {} unconfirmed differences", run.unconfirmed.len()),
            ]),
        }
    }
}
