//! Which survivors have a visible effect.
//!
//! Few have, so all of an application's are seeded into one copy, and share its long runs. A finding's steps are then
//! replayed on ever fewer of them, down to the one that is to blame, which is left out of the later runs.

use std::collections::BTreeMap;

use patchwalk_core::{Finding, Severity};

use crate::applications::Application;
use crate::lab::{Lab, Run, digest};
use crate::seeding::seeded;

/// Each is an oracle and its steps. L3 is the strictest that removes noise, and the default alone sees pictures.
const LONG_RUNS: [(&str, usize); 3] = [("L3", 400), ("default", 1500), ("L3", 1500)];
/// L3 compares these too, but nobody sees them.
const UNSEEN: [&str; 3] = ["class", "id", "index"];

/// What was seen of each of these sites, if anything.
pub fn effects(lab: &Lab, application: Application, mut sites: Vec<usize>) -> BTreeMap<usize, Finding> {
    let mut seen = BTreeMap::new();
    for ((oracle, steps), seed) in LONG_RUNS.into_iter().zip(1..) {
        let options = format!("--oracle {oracle} --steps {steps} --seed {seed}");
        let options = Vec::from_iter(options.split(' ').chain(["--no-sampling", "--budget", "4m"]));
        // A fault that stops a command may hide those behind it, so the run is then made again.
        let mut may_hide_others = true;
        while std::mem::take(&mut may_hide_others) && !sites.is_empty() {
            let name = format!("{}/together-{}", application.name, digest(format!("{sites:?}")));
            let run = lab.check(&name, [application.fetch(lab), seeded(lab, application, &sites).unwrap()], &options);
            for finding in run.summary.findings.iter().filter(|it| !UNSEEN.contains(&it.property.as_str())) {
                let Some(culprit) = culprit(lab, application, &run, finding, &sites) else { continue };
                seen.insert(sites.remove(culprit), finding.clone());
                may_hide_others |= finding.severity >= Severity::Broken;
            }
        }
    }
    seen
}

/// The place of a site without which a finding does not show. If it takes two, the later counts as visible, which can
/// only make the default run look worse.
fn culprit(lab: &Lab, application: Application, run: &Run, finding: &Finding, sites: &[usize]) -> Option<usize> {
    let shows_up_to = |last: usize| {
        lab.shows(run, finding, [&application.fetch(lab), &seeded(lab, application, &sites[..=last]).unwrap()])
    };
    let last = sites.len().checked_sub(1).filter(|last| shows_up_to(*last))?;
    Some(Vec::from_iter(0..last).partition_point(|place| !shows_up_to(*place)))
}
