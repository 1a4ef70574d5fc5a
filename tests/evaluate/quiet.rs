//! Real applications against themselves, where every finding is a false alarm.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use crate::applications::{Application, JALIGNER, TERRAINTOOL, TODOMVC, installed, todomvc};
use crate::lab::{Lab, Run, cores};
use crate::table::{head, row};

const LEAST_STEPS: usize = 300;
/// One run in so many is made while every core is kept busy, and has longer.
const LOADED: usize = 5;

/// With the seconds in which two idle cores take enough steps.
const APPLICATIONS: [(Application, usize); 10] = [
    (TODOMVC, 20),
    (Application { name: "TodoMVC in Backbone", ..todomvc("examples/backbone") }, 20),
    (Application { name: "TodoMVC in AngularJS", ..todomvc("examples/angularjs") }, 20),
    (JALIGNER, 30),
    (TERRAINTOOL, 30),
    (installed("gpsprune"), 45),
    (installed("mousepad"), 90),
    (installed("gnome-calculator"), 120),
    (installed("featherpad"), 120),
    (installed("focuswriter"), 150),
];

pub fn study(lab: &Lab) {
    head(&["Application", "Runs", "Under load", "With too few steps", "Steps", "Findings", "Unconfirmed", "Flaky"]);
    for (application, seconds) in APPLICATIONS {
        let subject = application.fetch(lab);
        let is_loaded = |seed: &usize| seed % LOADED == LOADED - 1;
        let run = |seed: usize| {
            let budget = format!("{}s", seconds * if is_loaded(&seed) { 3 } else { 1 });
            let options = ["--seed", &seed.to_string(), "--budget", &budget];
            let check = || lab.check(&format!("{}/quiet", application.name), [&subject, &subject], &options);
            if is_loaded(&seed) { under_load(check) } else { check() }
        };
        let seeds = 0..lab.size(1, 10);
        let runs = Vec::from_iter(seeds.clone().map(run));
        let total = |figure: fn(&Run) -> usize| runs.iter().map(figure).sum::<usize>();
        row(&[
            &application.name,
            &runs.len(),
            &seeds.filter(is_loaded).count(),
            &total(|run| usize::from(run.summary.steps < LEAST_STEPS)),
            &total(|run| run.summary.steps),
            &total(|run| run.summary.findings.len()),
            &total(|run| run.summary.unconfirmed.len()),
            &total(|run| run.summary.flaky.len()),
        ]);
    }
}

fn under_load(work: impl FnOnce() -> Run + Send) -> Run {
    let is_done = AtomicBool::new(false);
    thread::scope(|scope| {
        for _ in 0..cores() {
            scope.spawn(|| {
                while !is_done.load(Ordering::Relaxed) {
                    std::hint::spin_loop()
                }
            });
        }
        let run = scope.spawn(work).join();
        is_done.store(true, Ordering::Relaxed);
        run.unwrap()
    })
}
