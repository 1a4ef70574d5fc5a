//! What each oracle would have caught of a run's findings, and at what cost.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::compare::{Episode, Kind};
use crate::evidence::Evidence;
use crate::oracle::Scope;
use crate::state::{Key, Node, Prop, Side, Views};
use crate::trace::At;
use crate::{Finding, Oracle, Severity, Summary};

/// The values that an oracle holds against each other, and the bytes that it would have to store of the old version.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    pub comparisons: u64,
    pub bytes: u64,
}

impl Cost {
    fn plus(self, other: Self) -> Self {
        Self { comparisons: self.comparisons + other.comparisons, bytes: self.bytes + other.bytes }
    }
}

#[derive(Clone, Debug)]
pub struct Score {
    pub oracle: Oracle,
    /// For each of the yardstick's findings, whether it is caught. The default oracle is known only as a yardstick.
    pub catches: Option<Vec<bool>>,
    /// The differences that it reports and that are part of no finding.
    pub others: usize,
    pub cost: Cost,
}

/// The oracle that sees all that any of the papers' oracles does.
pub fn widest() -> Oracle {
    "AP-AW".parse().expect("it is one of the papers'")
}

/// The findings that the oracles are measured by.
pub fn yardstick(summary: &Summary) -> impl Iterator<Item = &Finding> {
    summary.findings.iter().filter(|finding| finding.severity > Severity::Info)
}

/// `evidence` must be that of the widest oracle.
pub fn scores(evidence: &Evidence, summary: &Summary) -> Vec<Score> {
    let episodes = |noise| {
        let tours = evidence.tours.iter().enumerate().filter(|(_, tour)| tour.trace.request.alone.is_none());
        tours.flat_map(|(number, tour)| tour.timeline.episodes(number, noise)).collect::<Vec<_>>()
    };
    let (raw, denoised) = (episodes(None), episodes(Some(&evidence.noise)));
    let known: FxHashSet<_> = summary.findings.iter().flat_map(|finding| &finding.basis.keys).collect();
    let score = |(oracle, cost): (Oracle, Cost)| {
        let is_seen = |episode: &&Episode<'_>| {
            !matches!(episode.mismatch().kind, Kind::Differs(prop) if !oracle.compares(prop))
                && evidence.is_detected_by(oracle, episode)
        };
        let all = if oracle.removes_noise() { &denoised } else { &raw };
        let seen: FxHashSet<_> = all.iter().filter(is_seen).map(|episode| episode.mismatch().key).collect();
        // No oracle overlooks a crash, even one of a side that ran alone.
        let is_caught = |finding: &Finding| {
            finding.basis.places.first().is_none() || finding.basis.keys.iter().any(|key| seen.contains(key))
        };
        let (catches, others) = match oracle {
            _ if oracle == summary.oracle => {
                (Some(yardstick(summary).map(|_| true).collect()), summary.unconfirmed.len() + summary.flaky.len())
            }
            _ if oracle == Oracle::default() => (None, 0),
            _ => (
                Some(yardstick(summary).map(is_caught).collect()),
                seen.iter().filter(|key| !known.contains(key)).count(),
            ),
        };
        Score { oracle, catches, others, cost }
    };
    costs(evidence).into_iter().map(score).collect()
}

/// Over the steps of tests that both sides took.
fn costs(evidence: &Evidence) -> Vec<(Oracle, Cost)> {
    let mut meters: Vec<_> = Oracle::all().map(|oracle| (Meter::new(oracle), Cost::default())).collect();
    let mut views = Views::default();
    for (tour, trace) in evidence.tours.traces().enumerate() {
        let is_test = trace.request.alone.is_none() && !trace.request.purpose.is_confirmation();
        for step in (1..trace.steps.len()).filter(|step| is_test && trace.steps[*step].acts.is_full()) {
            let (at, earlier) = (At { tour, step }, views.of(&trace.steps[step - 1].states.before));
            let acted = trace.steps[step].acts.before.as_ref().and_then(|act| earlier.offer(act.event));
            let windows = &evidence.tours.state(at, Side::Before).windows;
            let visible = || evidence.tours.state(at, Side::Before).visible_windows();
            let active = visible().rfind(|window| window.is(Prop::Active)).or(visible().next_back());
            for (meter, total) in meters.iter_mut().filter(|(meter, _)| evidence.is_checked_by(meter.oracle, at)) {
                *total = total.plus(match meter.oracle.scope() {
                    Scope::Widget => {
                        acted.map(|offer| meter.own(&earlier.widget(offer.place).node)).unwrap_or_default()
                    }
                    Scope::ActiveWindow => meter.trees(active.into_iter()),
                    Scope::VisibleWindows => meter.trees(visible()),
                    Scope::AllWindows => meter.trees(windows.iter()),
                });
            }
        }
    }
    meters.into_iter().map(|(meter, total)| (meter.oracle, total)).collect()
}

struct Meter {
    oracle: Oracle,
    known: FxHashMap<Key, Cost>,
}

impl Meter {
    fn new(oracle: Oracle) -> Self {
        Self { oracle, known: FxHashMap::default() }
    }

    /// That the widget is there is one comparison, and so is each property that is not at its default.
    fn own(&self, node: &Node) -> Cost {
        let compared = node.props().filter(|(prop, _)| self.oracle.compares(*prop));
        let of_value = |value: &str| Cost { comparisons: 1, bytes: value.len() as u64 };
        compared.fold(of_value(node.role.code()), |cost, (_, value)| cost.plus(of_value(value)))
    }

    fn trees<'a>(&mut self, roots: impl Iterator<Item = &'a Arc<Node>>) -> Cost {
        roots.fold(Cost::default(), |cost, root| cost.plus(self.tree(root)))
    }

    fn tree(&mut self, node: &Node) -> Cost {
        if let Some(known) = self.known.get(&node.hash) {
            return *known;
        }
        let cost = node.children.iter().fold(self.own(node), |cost, child| cost.plus(self.tree(child)));
        self.known.insert(node.hash, cost);
        cost
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundle::RunInfo;
    use crate::present::fixtures::evidence_of;
    use crate::summary::judge;

    #[test]
    fn the_last_step_oracle_is_cheaper_and_misses_a_transient_error() {
        let (tests, name) = ([".", ".x.."], |name: &str| name.parse::<Oracle>().unwrap());
        let mut summary = judge(&evidence_of("default", &tests), &RunInfo::default());
        summary.findings = std::mem::take(&mut summary.unconfirmed);
        let scores = scores(&evidence_of("AP-AW", &tests), &summary);
        let score = |oracle| scores.iter().find(|score| score.oracle == name(oracle)).unwrap();
        // A window with three properties, and a button and a label with one each.
        let (all, last, widget) = (score("O_all"), score("O_last"), score("L1"));
        assert_eq!((all.catches.as_deref(), all.cost.comparisons), (Some(&[true][..]), 4 * 8));
        assert_eq!((last.catches.as_deref(), last.cost.comparisons), (Some(&[false][..]), 8));
        assert_eq!(
            (widget.catches.as_deref(), widget.cost),
            (Some(&[false][..]), Cost { comparisons: 4 * 2, bytes: 4 * 8 })
        );
    }
}
