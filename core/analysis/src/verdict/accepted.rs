//! Findings that the user has declared intended.
//!
//! An entry holds mismatches with their values rather than a finding's id, so grouping them otherwise breaks nothing.

use serde::{Deserialize, Serialize};
use toml_writer::{ToTomlValue, TomlStringBuilder};

use super::{Cause, Nature, Suspect};
use crate::Severity;
use crate::compare::{Facts, Kind, Mismatch, Noise};
use crate::state::words::has_digit;
use crate::state::{Key, MismatchKey, Pair, Status};

/// The kind of a finding whose event does its job only after another.
pub const SECOND_STEP: &str = "second-step";
pub const NOT_STARTED: &str = "not-started";
const VALUES_KEPT: usize = 8;
const LONGEST_VALUE: usize = 300;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Accepted {
    pub id: String,
    pub severity: Severity,
    pub kind: String,
    pub title: String,
    pub reason: String,
    pub differences: Vec<Difference>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Difference {
    pub key: MismatchKey,
    pub property: String,
    pub before: String,
    pub after: String,
}

impl Difference {
    /// What an entry must hold to accept a cause. The root's come first.
    pub fn all_of(cause: &Cause<'_>) -> Vec<Self> {
        let mut all = Vec::new();
        for member in &cause.members {
            let mut own = Vec::new();
            for (rank, occurrence) in member.occurrences.iter().enumerate() {
                for mismatch in &occurrence.stretch.mismatches {
                    let difference = Self::of(occurrence.stretch.plain_key, mismatch);
                    if !own.contains(&difference) && (rank == 0 || own.len() < VALUES_KEPT) {
                        own.push(difference);
                    }
                }
            }
            all.extend(own);
        }
        all
    }

    fn of(key: MismatchKey, mismatch: &Mismatch) -> Self {
        let Pair { before, after } =
            mismatch.values.as_ref().map(|value| match value.char_indices().nth(LONGEST_VALUE) {
                Some((end, _)) => format!("{}… {}", &value[..end], Key::of(value).short()),
                None => value.clone(),
            });
        Self { key, property: mismatch.kind.property().to_owned(), before, after }
    }
}

/// The entry that accepts a cause's root, if the entries together accept the whole cause.
pub fn acceptance<'a>(cause: &Cause<'_>, entries: &'a [Accepted], noise: &Noise) -> Option<&'a Accepted> {
    let root = cause.root();
    // A control that had only moved is missing from the same place once it is gone for good.
    let is_no_worse = |entry: &Accepted, member: &Suspect<'_>| {
        let own = if member.key == root.key { cause.severity } else { member.mismatch().severity.min(cause.severity) };
        own <= entry.severity && (entry.kind != SECOND_STEP || matches!(cause.nature, Nature::SecondStep(_)))
    };
    let entry_for =
        |member: &Suspect<'_>| entries.iter().find(|entry| is_no_worse(entry, member) && entry.accepts(member, noise));
    // How much of a crash's consequences a run sees is a matter of chance.
    let is_a_consequence = |member: &Suspect<'_>| {
        let (own, is_known) = (member.mismatch().severity, entries.iter().any(|entry| entry.mentions(member)));
        !is_known && own < cause.severity && (cause.severity == Severity::Crash || own == Severity::Info)
    };
    entry_for(root)
        .filter(|_| cause.members.iter().all(|member| entry_for(member).is_some() || is_a_consequence(member)))
}

impl Accepted {
    pub const FILE_NAME: &str = "patchwalk-accepted.toml";
    pub const EMPTY_FILE: &str =
        "# Intended findings. One comes back if its values change again, or if you delete its entry.\nformat = 1\n";

    /// The entry as it stands in an accept file.
    pub fn to_toml(&self) -> String {
        // A text over several lines would change with the file's line ends.
        let field =
            |name: &str, text: &str| format!("{name} = {}", TomlStringBuilder::new(text).as_basic().to_toml_value());
        let row = |Difference { key, property, before, after }: &Difference| {
            let fields = [("property", property), ("before", before), ("after", after), ("key", &format!("{key:?}"))];
            format!("    {{ {} }},\n", fields.map(|(name, text)| field(name, text)).join(", "))
        };
        let Self { id, severity, kind, title, reason, differences } = self;
        let fields =
            [("id", id), ("severity", &severity.to_string()), ("kind", kind), ("title", title), ("reason", reason)];
        let rows: String = differences.iter().map(row).collect();
        format!(
            "\n[[accepted]]\n{}\ndifferences = [\n{rows}]\n",
            fields.map(|(name, text)| field(name, text)).join("\n")
        )
    }

    /// Whether it is about this mismatch, whatever its values are now.
    pub fn mentions(&self, suspect: &Suspect<'_>) -> bool {
        self.differences
            .iter()
            .any(|known| known.key == suspect.best().stretch.plain_key || is_same_exception(known, suspect.mismatch()))
    }

    fn accepts(&self, suspect: &Suspect<'_>, noise: &Noise) -> bool {
        let key = suspect.best().stretch.plain_key;
        let fits = |mismatch: &Mismatch| {
            let now = Difference::of(key, mismatch);
            // One colour for another is the same decision in whichever widget it shows.
            let is_style = matches!(mismatch.kind, Kind::Differs(prop) if prop.is_style());
            let mut known = self.differences.iter().filter(|known| {
                known.key == key || is_same_exception(known, mismatch) || (is_style && known.property == now.property)
            });
            // Why a version does not start is told in Patchwalk's own words, which may change.
            let is_no_start = self.kind == NOT_STARTED
                && matches!(
                    mismatch.facts.as_deref(),
                    Some(Facts::Status(Pair { after: Status::NotStarted { .. }, .. }))
                );
            known.any(|known| {
                is_no_start
                    || (&known.before, &known.after) == (&now.before, &now.after)
                    || is_reworded_alike(known, mismatch, noise)
            })
        };
        let is_contradicted = |mismatch: &Mismatch| {
            let before = Difference::of(key, mismatch).before;
            self.differences.iter().any(|known| known.key == key && known.before == before) && !fits(mismatch)
        };
        suspect.best().stretch.mismatches.iter().all(fits)
            && !suspect.occurrences.iter().flat_map(|occurrence| &occurrence.stretch.mismatches).any(is_contradicted)
    }
}

/// Whether the same words have changed in a text that holds other data this time, such as a count or a clock.
fn is_reworded_alike(known: &Difference, mismatch: &Mismatch, noise: &Noise) -> bool {
    let numbers = mismatch
        .values
        .as_ref()
        .map(|value| value.split_whitespace().filter(|word| has_digit(word)).collect::<Vec<_>>());
    known.before != mismatch.values.before
        && mismatch.has_gist_of(Pair::new(known.before.clone(), known.after.clone()))
        && (numbers.before == numbers.after || noise.has_mask(mismatch))
}

/// Its key comes of its frames, which each build of a script names otherwise.
fn is_same_exception(known: &Difference, mismatch: &Mismatch) -> bool {
    mismatch.kind == Kind::Exception && known.after == mismatch.values.after && mismatch.detail.contains(".js")
}
