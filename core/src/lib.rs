#[doc(hidden)]
pub mod state;
