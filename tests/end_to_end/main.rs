//! Runs the real `patchwalk` on the small applications in `tests/apps`.

mod bad_input;
mod commands;
mod controls;
mod coverage;
mod crashes;
mod findings;
mod graph;
mod hard_cases;
mod oracles;
mod outputs;
mod sandbox;
mod stopping;
mod subjects;
mod support;
mod viewer;
