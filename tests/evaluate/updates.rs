//! Checks of updates across many releases, most of whose changes were made on purpose.

use std::fmt::Display;

use patchwalk_core::Severity;

use crate::lab::{Lab, Run};
use crate::pairs::{check, events};
use crate::table::{head, row};

/// Each with its budget.
const UPDATES: [(&str, &str); 5] =
    [("gpsprune", "4m"), ("jmol", "2m"), ("mousepad", "1m"), ("featherpad", "1m"), ("redesign-swagger", "2m")];

pub fn run(lab: &Lab, name: &str) -> Run {
    check(lab, name, UPDATES.iter().find(|(own, _)| *own == name).unwrap().1)
}

pub fn study(lab: &Lab) {
    let columns = ["Update", "Seconds", "Events", "Steps", "`crash`", "`broken`", "`changed`", "`visual`", "`info`"];
    head(&[&columns[..], &["Unconfirmed", "The first finding"]].concat());
    for (name, _) in UPDATES {
        let summary = run(lab, name).summary;
        let counts = Severity::WORST_FIRST.map(|own| summary.findings.iter().filter(|it| it.severity == own).count());
        let first = summary.findings.first().map_or("", |finding| &finding.title);
        let (seconds, events, unconfirmed) = (summary.seconds.round(), events(&summary), summary.unconfirmed.len());
        let counts = counts.each_ref().map(|count| count as &dyn Display);
        row(&[&[&name as &dyn Display, &seconds, &events, &summary.steps][..], &counts, &[&unconfirmed, &first]]
            .concat());
    }
}
