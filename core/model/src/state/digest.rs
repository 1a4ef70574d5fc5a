//! What both sides put out alike may be the user's document, and tells a reader nothing. Only its hash is kept.

use super::{Incident, IncidentKind, Key, Pair, Side, Snapshot};

const MARK: &str = "(not kept; its hash is ";

/// `is_alone` if only one side ran, so that there is nothing to differ from.
pub fn digest_outputs(states: &mut Pair<Snapshot>, is_alone: bool) {
    let is_needless = Pair::from_fn(|side| {
        let (own, others) = (&states[side].incidents, &states[side.other()].incidents);
        let is_needless = |(index, output): (usize, &Incident)| {
            let has_twin = others.iter().any(|other| other.kind == output.kind && content(other) == content(output));
            // A second look at a step has the last word.
            let mut later = own[index + 1..].iter().filter(|_| output.kind != IncidentKind::Launch);
            is_alone || has_twin || later.any(|other| (other.kind, &other.name) == (output.kind, &output.name))
        };
        Vec::from_iter(own.iter().enumerate().map(is_needless))
    });
    for side in Side::BOTH {
        for (output, _) in states[side].incidents.iter_mut().zip(&is_needless[side]).filter(|(_, needless)| **needless)
        {
            if let Some(content) = content(output) {
                let heading = &output.message[..output.message.len() - content.len()];
                output.message = format!("{heading}{}", digest(content));
            }
        }
    }
}

/// What stands for some content, which may be kept as a hash already.
pub fn digest(content: &str) -> String {
    if has_a_digest(content) { content.to_owned() } else { format!("{MARK}{})", Key::of(content).short()) }
}

pub fn has_a_digest(text: &str) -> bool {
    text.contains(MARK)
}

fn content(output: &Incident) -> Option<&str> {
    let content = match output.kind {
        IncidentKind::Written | IncidentKind::Copied | IncidentKind::Probed => &output.message,
        // What was downloaded or printed follows its name.
        IncidentKind::Launch => output.message.split_once('\n')?.1,
        _ => return None,
    };
    (!content.is_empty() && content != Incident::REMOVED).then_some(content)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_differs_stays_readable() {
        let side = |total: &str| {
            let outputs = [
                (IncidentKind::Written, "copy.txt", "salaries"),
                (IncidentKind::Launch, "download", "all.csv\nsalaries"),
                (IncidentKind::Copied, "the clipboard", total),
            ];
            Snapshot {
                incidents: outputs.map(|(kind, name, text)| Incident::new(kind, name, text)).into(),
                ..Snapshot::default()
            }
        };
        let mut states = Pair::new("12", "13").map(side);
        digest_outputs(&mut states, false);
        let (old, new) = (&states.before.incidents, &states.after.incidents);
        assert!(!format!("{states:?}").contains("salaries") && old[1].message.starts_with("all.csv\n"));
        assert_eq!((&old[..2], &*old[2].message, &*new[2].message), (&new[..2], "12", "13"));
    }
}
