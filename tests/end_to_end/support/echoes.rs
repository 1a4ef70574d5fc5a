//! For applications whose listeners say what they heard.

use std::collections::BTreeSet;

use super::{ONCE, Stage};

/// An event, and what the application's listener then says.
pub type Echo = (&'static str, &'static str);

/// Expects each event to be performed on both sides, of which the new one adds a mark to what it says.
pub fn expect_echoes(stage: &Stage, echoes: &[Echo]) {
    expect_echoes_with(stage, &[], echoes);
}

pub fn expect_echoes_with(stage: &Stage, options: &[&str], echoes: &[Echo]) {
    let run = stage.check(&[ONCE, options].concat());
    run.expect_seen("changed text");
    let [covered, _, total] = run.coverage("events");
    assert_eq!(covered, total);

    let evidence = run.evidence();
    let (mut comparer, mut heard) = (evidence.comparer(), BTreeSet::new());
    for step in evidence.tours.iter().flat_map(|tour| &tour.trace.steps).filter(|step| step.acts.is_full()) {
        let words = &step.acts.before.as_ref().unwrap().words;
        for mismatch in &comparer.compare_step(&step.states, None).mismatches {
            assert_eq!(mismatch.values.after, format!("{}!", mismatch.values.before), "{words}");
            heard.insert((words.clone(), mismatch.values.before.clone()));
        }
    }
    let unheard =
        Vec::from_iter(echoes.iter().filter(|(event, echo)| !heard.contains(&((*event).into(), (*echo).into()))));
    assert!(unheard.is_empty(), "{unheard:#?} are not among {heard:?}");
}
