//! The first paper's six oracles beside the default one on real updates.

use std::collections::BTreeSet;

use patchwalk_core::evidence::Evidence;
use patchwalk_core::state::MismatchKey;
use patchwalk_core::{Bundle, Oracle};

use crate::lab::Lab;
use crate::pairs::{Pair, checks};
use crate::table::{head, row};

const ORACLES: [&str; 7] = ["SP-ALW", "SP-LW", "SP-AW", "AP-ALW", "AP-LW", "AP-AW", "default"];

pub fn study(lab: &Lab) {
    let pairs = checks(lab);
    let bundles = Vec::from_iter(pairs.iter().map(|pair| pair.run.bundle()));
    head(&[&["False positives"], &ORACLES[..]].concat());
    for (pair, bundle) in pairs.iter().zip(&bundles) {
        let cells = judge(pair, bundle);
        row(&Vec::from_iter([&pair.name as _].into_iter().chain(cells.iter().map(|cell| cell as _))));
    }
}

/// The paper's false positives are the mismatched widgets, less those that should mismatch because of the bug. Those
/// are taken to be all that begin to differ, in any property, at a step where one of the regression's does.
fn judge(pair: &Pair, bundle: &Bundle) -> [String; ORACLES.len()] {
    let summary = bundle.judge(Oracle::default());
    let keys_of = |is_regression: bool| {
        let findings = summary.findings.iter().filter(|it| pair.is_the_regression(it) == is_regression);
        BTreeSet::from_iter(findings.flat_map(|it| &it.basis.keys).copied())
    };
    let (regression, others) = (keys_of(true), keys_of(false));
    let default = bundle.evidence(Oracle::default());
    let due = Vec::from_iter(episodes(&default).filter(|it| regression.contains(&it.mismatch().key)));
    let moments = BTreeSet::from_iter(due.iter().map(|it| it.start).filter(|at| at.step > 0));
    let widgets = BTreeSet::from_iter(due.iter().flat_map(|it| &it.stretches[0].mismatches).map(|it| it.widget));
    ORACLES.map(|name| {
        let evidence = bundle.evidence(name.parse().unwrap());
        let is_reported = |key: MismatchKey| name != "default" || regression.contains(&key) || others.contains(&key);
        let seen = episodes(&evidence).filter(|it| evidence.detects(it) && is_reported(it.mismatch().key));
        let (rightly, wrongly): (Vec<_>, Vec<_>) =
            seen.partition(|it| moments.contains(&it.start) || widgets.contains(&it.mismatch().widget));
        let false_positives = BTreeSet::from_iter(wrongly.iter().map(|it| it.mismatch().widget)).len();
        let is_missed = pair.regression.is_some() && rightly.is_empty();
        format!("{false_positives}{}", if is_missed { ", missed" } else { "" })
    })
}

fn episodes(evidence: &Evidence) -> impl Iterator<Item = patchwalk_core::compare::Episode<'_>> {
    (0..evidence.tours.len())
        .filter(|tour| evidence.tours.trace(*tour).request.alone.is_none())
        .flat_map(|tour| evidence.episodes(tour))
}
