//! Runs one application under bubblewrap, with its own display and nothing of the user's that was not named.

mod host;
mod launchers;
mod layout;
mod pipe;
mod process;
mod scratch;
mod tools;
mod view;

pub(crate) use host::{home, is_system, is_too_broad};
pub(crate) use layout::{CHANNEL, HOME, OVERLAID};
pub(crate) use pipe::{Lines, make_fifo};
pub(crate) use process::Sandbox;
pub(crate) use scratch::Scratch;
pub(crate) use tools::{find_dpkg_deb, require_tools, try_overlay};
pub(crate) use view::{View, normalize};
