//! From mismatches to what people read: one confirmed finding for each cause.

mod cause;
mod describe;
mod finding;
mod headline;
mod standing;
mod suspect;

pub use cause::{Cause, causes};
pub use describe::Describer;
pub use finding::{Finding, Lifetime, Recurrence, Severity};
pub use standing::Standing;
pub use suspect::{Sighting, Suspect, suspects};
