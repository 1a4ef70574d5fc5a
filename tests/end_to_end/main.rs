//! Runs the real `patchwalk` on the small applications in `tests/apps` and `tests/pages`.

mod bad_input;
mod baselines;
mod commands;
mod conformance;
mod controls;
mod coverage;
mod crashes;
mod effects;
mod findings;
mod graph;
mod native;
mod oracles;
mod outputs;
mod parts;
mod patches;
mod report;
mod review;
mod sandbox;
mod sixteen;
mod stopping;
mod subjects;
mod support;
mod upgrade;
mod web;
