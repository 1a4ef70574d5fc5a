//! Real applications against themselves, where every finding is a false alarm.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use patchwalk_core::Summary;

use crate::applications::{Application, JALIGNER, TERRAINTOOL, TODOMVC, installed, todomvc};
use crate::lab::{Lab, Run, cores, in_parallel};
use crate::table::{head, row};

pub const STEPS: usize = 300;
/// Some steps are taken on one side alone, and do not count.
const STEPS_ORDERED: &str = "310";

pub const SEEDS: usize = 10;
const APPLICATIONS: [Application; 10] = [
    TODOMVC,
    Application { name: "TodoMVC in Backbone", ..todomvc("examples/backbone") },
    Application { name: "TodoMVC in AngularJS", ..todomvc("examples/angularjs") },
    JALIGNER,
    TERRAINTOOL,
    installed("gpsprune"),
    installed("mousepad"),
    installed("gnome-calculator"),
    installed("featherpad"),
    installed("focuswriter"),
];

pub fn against_itself(lab: &Lab, application: Application, seed: usize, options: &[&str]) -> Run {
    let (subject, seed) = (application.fetch(lab), seed.to_string());
    let options = [&["--seed", &seed, "--steps", STEPS_ORDERED], options].concat();
    lab.check(&format!("{}/itself", application.name), [&subject, &subject], &options)
}

pub fn study(lab: &Lab) {
    let orders = APPLICATIONS.iter().flat_map(|&it| (0..lab.each.unwrap_or(SEEDS)).map(move |seed| (it, seed)));
    // The third run of each has a busy machine.
    let (loaded, others): (Vec<_>, Vec<_>) = orders.partition(|(_, seed)| *seed == 2);
    let make = |orders: &[(Application, usize)]| {
        in_parallel(orders, |&(application, seed)| (application.name, against_itself(lab, application, seed, &[])))
    };
    let runs = Vec::from_iter(make(&others).into_iter().chain(under_load(|| make(&loaded))));
    head(&["Application", "Runs", "With too few steps", "Steps", "Findings", "Unconfirmed", "Flaky"]);
    for name in APPLICATIONS.iter().map(|application| application.name).chain(["All"]) {
        let own = || runs.iter().filter(|(own, _)| [*own, "All"].contains(&name)).map(|(_, run)| &run.summary);
        let total = |figure: fn(&Summary) -> usize| own().map(figure).sum::<usize>();
        row(&[
            &name,
            &total(|_| 1),
            &total(|run| usize::from(run.steps < STEPS)),
            &total(|run| run.steps),
            &total(|run| run.findings.len()),
            &total(|run| run.unconfirmed.len()),
            &total(|run| run.flaky.len()),
        ]);
    }
}

/// Keeps every core busy besides.
fn under_load<T: Send>(work: impl FnOnce() -> T + Send) -> T {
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
