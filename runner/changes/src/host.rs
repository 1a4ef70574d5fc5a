//! What only the program around this crate can tell.

pub struct Host<'a> {
    /// Once it says so, the rest is left out, and the result is of no use.
    pub is_stopped: &'a (dyn Fn() -> bool + Sync),
    /// Whether a key or a variable is one such as `password`. Its text is then compared, but not kept.
    pub names_a_secret: fn(&str) -> bool,
}
