//! Tells what a patch changes, from the two versions' files alone. It is internal to `patchwalk`.

mod target;

pub use target::{Entry, Target};
