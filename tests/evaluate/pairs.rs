//! Checks of real updates. The corpus has a folder for each line of `pairs.tsv`.

use patchwalk_core::{Finding, Summary};
use regex::Regex;

use crate::lab::{Lab, Run, in_the_corpus};
use crate::table::{head, row};

pub struct Pair {
    pub name: &'static str,
    budget: &'static str,
    /// None for a harmless update.
    pub regression: Option<Regex>,
    pub run: Run,
}

impl Pair {
    pub fn is_the_regression(&self, finding: &Finding) -> bool {
        self.regression.as_ref().is_some_and(|pattern| pattern.is_match(&finding.title))
    }
}

pub fn check(lab: &Lab, name: &str, budget: &str) -> Run {
    lab.check_in(&in_the_corpus(name), name, ["before", "after"], &["--budget", budget])
}

pub fn events(summary: &Summary) -> String {
    let events = summary.coverage.events;
    format!("{} of {}", events.covered, events.total - events.infeasible)
}

pub fn checks(lab: &Lab) -> Vec<Pair> {
    let pair = |line: &'static str| {
        let cells = Vec::from_iter(line.split('\t'));
        let run = check(lab, cells[0], cells[1]);
        Pair { name: cells[0], budget: cells[1], regression: cells.get(2).map(|it| Regex::new(it).unwrap()), run }
    };
    include_str!("pairs.tsv").lines().filter(|line| !line.starts_with('#')).map(pair).collect()
}

pub fn study(lab: &Lab) {
    let pairs = checks(lab);
    head(&[
        "Update",
        "Budget",
        "Events",
        "Steps",
        "Findings",
        "Unconfirmed",
        "Flaky",
        "The regression's rank",
        "Its title",
    ]);
    for pair in &pairs {
        let Summary { steps, findings, unconfirmed, flaky, .. } = &pair.run.summary;
        let regression = findings.iter().zip(1..).find(|(finding, _)| pair.is_the_regression(finding));
        let (title, rank) = regression.map(|(finding, rank)| (&*finding.title, rank.to_string())).unwrap_or_default();
        row(&[
            &pair.name,
            &pair.budget,
            &events(&pair.run.summary),
            steps,
            &findings.len(),
            &unconfirmed.len(),
            &flaky.len(),
            &rank,
            &title,
        ]);
    }
}
