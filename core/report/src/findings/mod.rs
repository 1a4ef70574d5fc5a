//! What people read of each cause, and what they make of it.

mod describe;
mod finding;
mod headline;
mod review;
mod rulings;

pub use describe::Describer;
pub use finding::{Basis, Finding, Lifetime, Member};
pub use review::{Draft, Mark, Remark, Review};
pub use rulings::explain;
