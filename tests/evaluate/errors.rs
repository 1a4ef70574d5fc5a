//! The second paper's studies: transient errors, and what it costs to see them.

use std::collections::{BTreeMap, BTreeSet};

use patchwalk_core::evidence::Evidence;
use patchwalk_core::present::oracles::{Cost, scores, widest};
use patchwalk_core::state::EventClass;
use patchwalk_core::summary::bands::{Bands, Detail, Transitions};
use patchwalk_core::trace::Purpose;
use patchwalk_core::{Bundle, Oracle};

use crate::lab::{Lab, in_parallel};
use crate::mutants::first_runs;
use crate::table::{head, row, share};

const ORACLES: [&str; 3] = ["O_all", "O_new", "O_last"];

/// What one oracle made of one mutant's random walks.
#[derive(Default)]
struct Occurrence {
    transient: usize,
    persistent: usize,
    tests: usize,
    failed_tests: usize,
    transitions: BTreeMap<EventClass, Transitions>,
    cost: Cost,
}

pub fn study(lab: &Lab) {
    let mut found = Vec::from_iter(first_runs(lab).into_iter().filter(|it| it.found.is_some()).map(|it| it.mutant));
    // One mutant of each class.
    fastrand::Rng::with_seed(lab.seed).shuffle(&mut found);
    let mut classes = BTreeSet::new();
    found.retain(|mutant| classes.insert(mutant.class));
    // As in the paper, each test is a walk of 20 events from a fresh start.
    let options = ["--monkey", "--isolated", "--oracle", "O_all", "--steps", "80", "--budget", "50s"];
    let occurrences = in_parallel(&found, |mutant| {
        let bundle = lab.check(&mutant.name(), mutant.subjects.each_ref(), &options).bundle();
        ORACLES.map(|name| occurrence(&bundle, name.parse().unwrap()))
    });

    let total = |figure: fn(&Occurrence) -> usize| occurrences.iter().map(|[by_all, ..]| figure(by_all)).sum::<usize>();
    let (persistent, transient) = (total(|it| it.persistent), total(|it| it.transient));
    head(&["Mutants", "Tests", "Persistent errors", "Transient errors"]);
    row(&[&found.len(), &total(|it| it.tests), &persistent, &share(transient, persistent + transient)]);
    head(&["Event class", "Reveals an error", "Hides one"]);
    for class in EventClass::ALL {
        let own = || occurrences.iter().filter_map(|[by_all, ..]| by_all.transitions.get(&class));
        row(&[
            &class.name(),
            &own().map(|it| it.revealed).sum::<usize>(),
            &own().map(|it| it.concealed).sum::<usize>(),
        ]);
    }
    head(&["Oracle", "Mutants", "Failed tests", "Errors", "Comparisons", "Bytes of expected state"]);
    for (index, name) in ORACLES.iter().enumerate() {
        let of_all = |figure: fn(&Occurrence) -> usize| {
            let total = |index: usize| occurrences.iter().map(|by| figure(&by[index])).sum();
            share(total(index), total(0))
        };
        row(&[
            name,
            &of_all(|it| usize::from(it.failed_tests > 0)),
            &of_all(|it| it.failed_tests),
            &of_all(|it| it.transient + it.persistent),
            &of_all(|it| it.cost.comparisons as usize),
            &of_all(|it| it.cost.bytes as usize),
        ]);
    }
}

fn occurrence(bundle: &Bundle, oracle: Oracle) -> Occurrence {
    let bands = Bands::new(&walks(bundle, oracle), Detail::Full, &Default::default());
    let mut occurrence =
        Occurrence { transitions: bands.transitions, tests: bands.tests.len(), ..Occurrence::default() };
    for band in bands.tests {
        occurrence.transient += band.transient;
        occurrence.persistent += band.persistent;
        occurrence.failed_tests += usize::from(band.errors() > 0);
    }
    let scores = scores(&walks(bundle, widest()), &bundle.judge(oracle));
    Occurrence { cost: scores.iter().find(|score| score.oracle == oracle).unwrap().cost, ..occurrence }
}

/// The random walks alone, with the graph and the noise of the whole run.
fn walks(bundle: &Bundle, oracle: Oracle) -> Evidence {
    let mut evidence = bundle.evidence(oracle);
    evidence.tours =
        evidence.tours.iter().filter(|tour| tour.trace.request.purpose == Purpose::Random).cloned().collect();
    evidence
}
