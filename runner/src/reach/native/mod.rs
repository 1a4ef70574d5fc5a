//! Probes x86-64 code with breakpoints. The tracer is a thread of the runner, and so out of the application's sight.

mod breakpoints;
mod filter;
mod ptrace;
mod tracer;
mod trap_action;

pub(super) use self::breakpoints::{Breakpoints, Functions};
pub(super) use self::filter::stop_at_calls_of_interest;
pub(super) use self::tracer::Tracer;
