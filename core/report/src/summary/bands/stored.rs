//! The short form in which a report stores its bands, of which there may be tens of thousands.

use serde::{Deserialize, Serialize};

use super::{Band, Mark};

const LETTERS: [(Mark, char); 6] = [
    (Mark::Match, '.'),
    (Mark::Alone, 'a'),
    (Mark::Inherited, 'i'),
    (Mark::Overlooked, 'o'),
    (Mark::Transient, 't'),
    (Mark::Persistent, 'p'),
];

/// Its number, tour and first step, its three counts, and a letter for each mark.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredBand([usize; 6], String);

impl From<Band> for StoredBand {
    fn from(Band { number, tour, steps, marks, transient, persistent, overlooked }: Band) -> Self {
        let letters = marks.iter().flat_map(|mark| LETTERS.iter().find(|(own, _)| own == mark)).map(|(_, it)| it);
        Self([number, tour, *steps.start(), transient, persistent, overlooked], letters.collect())
    }
}

impl From<StoredBand> for Band {
    fn from(StoredBand([number, tour, first, transient, persistent, overlooked], letters): StoredBand) -> Self {
        let mark = |letter| LETTERS.iter().find(|(_, own)| *own == letter).map_or(Mark::Match, |(mark, _)| *mark);
        let mut marks = Vec::from_iter(letters.chars().map(mark));
        marks.resize(marks.len().max(1), Mark::Match);
        Self { number, tour, steps: first..=first + marks.len() - 1, marks, transient, persistent, overlooked }
    }
}

/// Two numbers for each of `EventClass::ALL`.
pub(super) mod by_class {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::super::{ByClass, Transitions};
    use crate::state::EventClass;

    pub fn serialize<S: Serializer>(rows: &ByClass, serializer: S) -> Result<S::Ok, S::Error> {
        let rows = EventClass::ALL.map(|class| rows.get(&class).copied().unwrap_or_default());
        serializer.collect_seq(rows.map(|row| vec![row.revealed, row.concealed]))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<ByClass, D::Error> {
        let rows = Vec::<[usize; 2]>::deserialize(deserializer)?.into_iter();
        Ok(EventClass::ALL
            .into_iter()
            .zip(rows.map(|[revealed, concealed]| Transitions { revealed, concealed }))
            .collect())
    }
}
