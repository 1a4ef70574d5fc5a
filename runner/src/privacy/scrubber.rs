//! Takes the secrets that are known by name and by shape out of snapshots.

use std::sync::Mutex;

use patchwalk_core::state::{IncidentKind, Interner, Retexter, Snapshot};

use super::tokens;

#[derive(Default)]
pub(crate) struct Scrubber(Mutex<Retexter>);

impl Scrubber {
    pub fn snapshot(&self, mut state: Snapshot, interner: &Mutex<Interner>) -> Snapshot {
        let (retexter, interner) = (&mut *self.0.lock().unwrap(), &mut *interner.lock().unwrap());
        let widgets = Snapshot { windows: std::mem::take(&mut state.windows), ..Snapshot::default() };
        let windows = retexter.snapshot(widgets, &tokens::shown, interner).windows;
        // A baseline of an earlier release has fields that the driver would now have concealed.
        let is_sent = |kind| matches!(kind, IncidentKind::Submission | IncidentKind::Query);
        let mut scrubbed = retexter.snapshot(state.clone(), &tokens::logged, interner);
        for (new, old) in scrubbed.incidents.iter_mut().zip(&state.incidents).filter(|(_, old)| is_sent(old.kind)) {
            new.message = Vec::from_iter(old.message.split('\n').map(line_of_a_request)).join("\n");
        }
        Snapshot { windows, ..scrubbed }
    }
}

fn line_of_a_request(line: &str) -> String {
    match line.split_once(": ").filter(|(name, _)| !name.contains([' ', '"', '{', '<'])) {
        Some((name, value)) => format!("{name}: {}", tokens::field(name, value)),
        None => tokens::logged(line).into_owned(),
    }
}
