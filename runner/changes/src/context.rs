//! What a reader is told besides its file.

use rustc_hash::FxHashSet;

pub(crate) struct Context<'a> {
    /// The hashes in the names of the files that differ. Code that names such a file has not changed by that.
    pub hashes: FxHashSet<&'a str>,
    pub names_a_secret: fn(&str) -> bool,
}
