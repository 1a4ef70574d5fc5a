//! The mismatches between two sides, how long each lasts, and which of them are noise.

mod calendar;
mod diff;
mod excuses;
mod gist;
mod mismatch;
mod noise;
mod picture;
mod timeline;
mod version;

pub use diff::{Comparer, Comparison};
pub use excuses::Excuses;
pub use mismatch::{Facts, Kind, Mismatch, Output, Veil};
pub use noise::{Mask, Noise};
pub use picture::Change;
pub use timeline::{Ending, Episode, Stretch, Timeline};
