//! Runs one application under bubblewrap, with its own display and nothing of the user's that was not named.

mod chromium;
mod etc;
mod homes;
mod host;
mod layout;
mod limits;
mod namespace;
mod parent;
mod pipe;
mod preamble;
mod probes;
mod process;
mod recorders;
mod root;
mod scratch;
mod socket_broker;
mod toolkit;
mod tools;
mod view;

pub(crate) use chromium::{find_chromium, is_a_headless_shell};
pub(crate) use homes::{belongs_to, is_common};
pub(crate) use host::{home, is_hidden, is_public, is_runtime, is_system, is_too_broad};
pub(crate) use layout::{CHANNEL, HOME, INHERITED, INSTRUMENTS, OVERLAID, OWN_PROGRAM};
pub(crate) use limits::limit_memory;
pub(crate) use pipe::{Lines, Tail, make_fifo};
pub(crate) use preamble::is_a_variable;
pub(crate) use process::Sandbox;
pub(crate) use recorders::{is_chromium_launcher, is_mail_or_browser};
pub(crate) use root::Root;
pub(crate) use scratch::Scratch;
pub(crate) use socket_broker::{SocketBroker, broker_sockets};
pub(crate) use toolkit::Toolkit;
pub(crate) use tools::{bubblewrap_version, find, find_dpkg_deb, find_xvfb, require_tools, try_overlays};
pub(crate) use view::{Program, View, normalize};
