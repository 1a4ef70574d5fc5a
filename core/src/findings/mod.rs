//! From mismatches to what people read: one confirmed finding for each cause.

mod accepted;
mod cause;
mod describe;
mod finding;
mod headline;
mod notes;
mod review;
mod standing;
mod suspect;

pub use accepted::{Accepted, Difference, acceptance};
pub use cause::{Cause, Nature, causes, obsolete_events};
pub use describe::Describer;
pub use finding::{Basis, Finding, Lifetime, Recurrence, Severity};
pub use notes::{Mentions, Note};
pub use review::{Mark, Remark, Review};
pub use standing::Standing;
pub use suspect::{Sighting, Suspect, suspects};
