//! How much of the patch a run has reached, and which of it may be to blame for a difference.
//!
//! A bundle may come from anyone, so an id in a trace may stand for no function or file.

mod blame;
mod coverage;
mod documents;

pub use self::blame::Blame;
pub use self::coverage::PatchCoverage;
pub use self::documents::missing_documents;
