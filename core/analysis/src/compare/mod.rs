//! The mismatches between two sides, how long each lasts, and which of them are noise.

mod calendar;
mod detour_filter;
mod diff;
mod gist;
mod measures;
mod mismatch;
mod noise;
mod picture;
mod screen;
mod timeline;
mod version;

pub use detour_filter::DetourFilter;
pub(crate) use diff::requests::route;
pub use diff::{Comparer, Comparison};
pub(crate) use measures::is_a_measure;
pub use mismatch::{Facts, Hidden, Kind, Mismatch, Output};
pub use noise::{Mask, Noise};
pub use picture::Change;
pub use screen::{compare_screens, is_other_smoothing};
pub use timeline::{Ending, Episode, Stretch, Timeline};
pub use version::Versions;
