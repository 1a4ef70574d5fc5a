//! The mismatches between two sides, how long each lasts, and which of them are noise.

mod calendar;
mod detour_filter;
mod diff;
mod gist;
mod mismatch;
mod noise;
mod picture;
mod timeline;
mod version;

pub use detour_filter::DetourFilter;
pub use diff::{Comparer, Comparison};
pub use mismatch::{Facts, Hidden, Kind, Mismatch, Output};
pub use noise::{Mask, Noise};
pub use picture::Change;
pub use timeline::{Ending, Episode, Stretch, Timeline};
