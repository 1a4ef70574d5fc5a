use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    Before,
    After,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Before, Self::After];

    pub fn other(self) -> Self {
        match self {
            Self::Before => Self::After,
            Self::After => Self::Before,
        }
    }
}

/// One value for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pair<T> {
    pub before: T,
    pub after: T,
}

impl<T> Pair<T> {
    pub fn new(before: T, after: T) -> Self {
        Self { before, after }
    }

    pub fn from_fn(mut make: impl FnMut(Side) -> T) -> Self {
        Self::new(make(Side::Before), make(Side::After))
    }

    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> Pair<U> {
        Pair::new(change(self.before), change(self.after))
    }

    pub fn as_ref(&self) -> Pair<&T> {
        Pair::new(&self.before, &self.after)
    }
}

impl<T> Pair<Option<T>> {
    pub fn only(side: Side, value: T) -> Self {
        let mut pair = Self::new(None, None);
        pair[side] = Some(value);
        pair
    }

    /// BEFORE's value if it has one, else AFTER's.
    pub fn first(&self) -> Option<(Side, &T)> {
        Side::BOTH.into_iter().find_map(|side| Some((side, self[side].as_ref()?)))
    }

    pub fn is_full(&self) -> bool {
        self.before.is_some() && self.after.is_some()
    }
}

impl<T> Index<Side> for Pair<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Before => &self.before,
            Side::After => &self.after,
        }
    }
}

impl<T> IndexMut<Side> for Pair<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Before => &mut self.before,
            Side::After => &mut self.after,
        }
    }
}
