//! The toolkit-neutral GUI state: windows of widgets, each a set of (property, value) pairs.

mod digest;
mod event_class;
mod excess;
mod key;
mod lexicon;
mod node;
mod retext;
mod route;
mod side;
mod snapshot;
mod view;
mod vocabulary;
mod window;
pub mod words;

pub use digest::{digest, digest_outputs, has_a_digest};
pub use event_class::EventClass;
pub use excess::{differing_lines, trim_excess};
pub use key::{EventKey, GoalKey, Key, MismatchKey, WidgetKey};
pub use lexicon::Meaning;
pub use node::{Interner, Node};
pub use retext::{Replace, Retexter};
pub use route::{ANY_RECORD, has_an_anchor, parameters, route};
pub use side::{Pair, Side};
pub use snapshot::{Incident, IncidentKind, Snapshot, StartFailure, Status, own_frames};
pub use view::{Offer, Place, View, Views};
pub use vocabulary::{Action, Prop, Role};
pub use window::{Sample, Widget, Window, page_key};
