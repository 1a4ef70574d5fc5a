//! Which tours took the same steps from the start. Their outcomes tell a regression from noise.

use rustc_hash::FxHashMap;

use crate::state::{EventKey, Key, MismatchKey, Side};
use crate::trace::{Act, At, Purpose, Step, Trace};

#[derive(Clone, Default)]
pub struct Replays {
    /// For each tour and step, a hash of both sides' events so far.
    histories: Vec<Vec<Key>>,
    by_history: FxHashMap<Key, Vec<At>>,
    /// Where BEFORE first took each sequence of events.
    first_of_before: FxHashMap<Key, At>,
    /// How often each beginning of a script was ordered, whatever came of it.
    ordered: FxHashMap<Key, usize>,
    /// How many tours of each purpose were about each mismatch.
    spent: FxHashMap<(Purpose, MismatchKey), usize>,
}

impl Replays {
    pub(super) fn add(&mut self, trace: &Trace) {
        let (tour, request) = (self.histories.len(), &trace.request);
        let mut history = origin(request.alone);
        let histories = trace.steps.iter().enumerate().map(|(index, step)| {
            let acted = step.acts.first().is_some();
            if acted {
                history = Side::BOTH.iter().fold(history, |history, side| {
                    history.and(step.acts[*side].as_ref().map_or_else(EventKey::default, Act::key))
                });
            }
            if acted || index == 0 {
                self.by_history.entry(history).or_default().push(At { tour, step: index });
            }
            history
        });
        let histories = histories.collect();
        self.histories.push(histories);
        for (step, history) in histories_of_before(trace) {
            self.first_of_before.entry(history).or_insert(At { tour, step });
        }
        if request.purpose.is_confirmation() && !trace.result.interrupted {
            let mut beginning = origin(request.alone);
            for event in &request.script {
                beginning = beginning.and(*event);
                *self.ordered.entry(beginning).or_default() += 1;
            }
            request
                .suspects
                .iter()
                .for_each(|suspect| *self.spent.entry((request.purpose, *suspect)).or_default() += 1);
        }
    }

    /// The steps of a new trace that BEFORE has taken before: each with its history, and where it was first taken.
    pub(super) fn retraced<'a>(&self, trace: &'a Trace) -> Vec<(&'a Step, Key, At)> {
        let first =
            |(step, history): (usize, Key)| Some((&trace.steps[step], history, *self.first_of_before.get(&history)?));
        histories_of_before(trace).map_while(first).collect()
    }

    /// Every moment that was reached by the same steps as `at`, itself included.
    pub fn peers(&self, at: At) -> &[At] {
        &self.by_history[&self.histories[at.tour][at.step]]
    }

    pub fn times_ordered(&self, alone: Option<Side>, script: &[EventKey]) -> usize {
        self.ordered.get(&script.iter().copied().fold(origin(alone), Key::and)).copied().unwrap_or_default()
    }

    pub fn spent_on(&self, suspect: MismatchKey, purpose: Purpose) -> usize {
        self.spent.get(&(purpose, suspect)).copied().unwrap_or_default()
    }
}

fn origin(alone: Option<Side>) -> Key {
    Key::default().nth(alone.map_or(0, |side| 1 + side as usize))
}

fn histories_of_before(trace: &Trace) -> impl Iterator<Item = (usize, Key)> {
    let acts =
        trace.steps.iter().enumerate().filter_map(|(index, step)| Some((index, step.acts.before.as_ref()?.key())));
    let later = acts.scan(Key::default(), |history, (index, event)| {
        *history = history.and(event);
        Some((index, *history))
    });
    [(0, Key::default())].into_iter().chain(later).filter(|_| trace.request.runs(Side::Before))
}
