//! The toolkit-neutral GUI state: windows of widgets, each a set of (property, value) pairs.

mod key;
mod node;
mod snapshot;
mod vocabulary;

pub use key::Key;
pub use node::{Interner, Node};
pub use snapshot::{Incident, IncidentKind, Snapshot, Status};
pub use vocabulary::{Action, Prop, Role};
