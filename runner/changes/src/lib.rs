//! Tells what a patch changes, from the two versions' files alone. It is internal to `patchwalk`.

mod archive;
mod bindings;
mod code;
mod comparison;
mod context;
mod css;
mod host;
mod item;
mod javascript;
mod jvm;
mod kind;
mod leads;
mod matching;
mod native;
mod pairing;
mod python;
mod reading;
mod resources;
mod target;
#[cfg(test)]
mod tests;
mod workers;

pub use comparison::compare;
pub use host::Host;
pub use item::File;
pub use target::{Entry, Target};
