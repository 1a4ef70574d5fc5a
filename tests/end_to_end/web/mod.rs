//! What only web applications have. `conformance` holds what they share with others.

mod access;
mod back_ends;
mod bad_input;
mod comparisons;
mod dialogs;
mod django;
mod events;
mod git;
mod live;
mod logins;
mod migrations;
mod nesting;
mod own_doing;
mod real_hosts;
mod redesigns;
mod sights;
mod staging;
mod subjects;
mod tasks;
