use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A hash that names something. It is the same on every platform and in every run.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key(pub u64);

impl Key {
    pub fn of(text: &str) -> Self {
        Self::default().with(text)
    }

    pub fn of_all(keys: impl IntoIterator<Item = impl Into<Key>>) -> Self {
        keys.into_iter().fold(Self::default(), Self::and)
    }

    pub fn with(self, text: &str) -> Self {
        Self(xxh3_64_with_seed(text.as_bytes(), self.0))
    }

    pub fn and(self, other: impl Into<Key>) -> Self {
        Self(xxh3_64_with_seed(&other.into().0.to_le_bytes(), self.0))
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

/// What is derived from a typed key is a plain one, which names nothing until it is wrapped.
macro_rules! typed_keys {
    ($($(#[$about:meta])* $name:ident;)*) => {$(
        $(#[$about])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub Key);

        impl $name {
            pub fn with(self, text: &str) -> Key {
                self.0.with(text)
            }

            pub fn and(self, other: impl Into<Key>) -> Key {
                self.0.and(other)
            }

            pub fn nth(self, number: usize) -> Key {
                self.0.nth(number)
            }
        }

        impl From<$name> for Key {
            fn from(key: $name) -> Self {
                key.0
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(formatter)
            }
        }
    )*};
}

typed_keys! {
    /// A widget or a window, in any state.
    WidgetKey;
    /// One action on one widget. In a script it may stand for that with a text of the user's.
    EventKey;
    /// One test.
    GoalKey;
    /// One difference, in any tour.
    MismatchKey;
}
