use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A hash that names a widget, an event, a state or a mismatch. It is the same on every platform and in every run.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key(pub u64);

impl Key {
    pub fn of(text: &str) -> Self {
        Self::default().with(text)
    }

    pub fn of_all(keys: impl IntoIterator<Item = Key>) -> Self {
        keys.into_iter().fold(Self::default(), Self::and)
    }

    pub fn with(self, text: &str) -> Self {
        Self(xxh3_64_with_seed(text.as_bytes(), self.0))
    }

    pub fn and(self, other: Key) -> Self {
        Self(xxh3_64_with_seed(&other.0.to_le_bytes(), self.0))
    }

    pub fn nth(self, number: usize) -> Self {
        self.and(Self(number as u64))
    }

    /// The twelve digits that people see as a finding's id.
    pub fn short(self) -> String {
        format!("{:012x}", self.0 >> 16)
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

// Text, because most JSON readers round numbers of this size.
impl Serialize for Key {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{self:?}"))
    }
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u64::from_str_radix(&String::deserialize(deserializer)?, 16).map(Self).map_err(de::Error::custom)
    }
}
