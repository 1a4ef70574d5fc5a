//! Debian's jEdit and JabRef, each against itself. `BUDGET` takes the place of a part's own.

use std::collections::BTreeSet;
use std::{env, fs};

use patchwalk_core::evidence::Evidence;
use patchwalk_core::remaining::{Goal, Link};
use patchwalk_core::state::GoalKey;

use crate::footprint;
use crate::run::{Pixels, Run, evidence_in, folder, run, tables};
use crate::table::{head, row};

const EDGES: usize = 300;

pub fn events(pixels: &[Pixels]) {
    let orders = ["jedit", "jabref"].into_iter().flat_map(|app| pixels.iter().map(move |mode| (app, *mode)));
    let runs = Vec::from_iter(orders.map(|(app, pixels)| (app, pixels, cover_events(app, pixels))));
    tables(runs.iter().map(|(app, pixels, run)| (format!("{app}, pixels {}", pixels.word()), run, run.summary.steps)));
}

fn budget(usual: &str) -> String {
    env::var("BUDGET").unwrap_or_else(|_| usual.to_owned())
}

fn cover_events(app: &str, pixels: Pixels) -> Run {
    run(app, pixels, &["check", app, app, "--coverage", "event", "--budget", &budget("5m")])
}

/// Goes on from the run of `events`, with only these tests.
fn go_on(name: &str, pixels: Pixels, ids: &[GoalKey], options: &[&str]) -> Run {
    let (out, list) = (folder(name, pixels), folder(name, pixels).join("tests.json"));
    let _ = fs::remove_dir_all(&out);
    fs::create_dir_all(&out).unwrap();
    fs::copy(folder("jabref", pixels).join("run.pwalk"), out.join("run.pwalk")).unwrap();
    fs::write(&list, serde_json::to_vec(ids).unwrap()).unwrap();
    let command = ["check", "jabref", "jabref", "--coverage", "edge", "--resume", "--only-tests"];
    run(name, pixels, &[&command[..], &[list.to_str().unwrap()], options].concat())
}

fn ripped(pixels: Pixels) -> Evidence {
    if !folder("jabref", pixels).join("run.pwalk").exists() {
        cover_events("jabref", pixels);
    }
    evidence_in(&folder("jabref", pixels))
}

/// The ids of the tests of the feasible edges that are covered, or of those that are not.
fn tests_of_edges(evidence: &Evidence, are_covered: bool) -> Vec<GoalKey> {
    let graph = &evidence.graphs.before;
    let edges = graph.events().flat_map(|from| graph.edges(from.key).map(move |(to, edge)| (from, to, edge)));
    let chosen = edges.filter(|(from, to, edge)| {
        from.can_be_chained() && to.can_be_chained() && edge.witness().is_some() && edge.covered == are_covered
    });
    chosen.map(|(from, to, _)| Goal::new(vec![from.key, to.key], Link::Adjacent).id).collect()
}

/// The edges among as many events as it takes, drawn at random from those that are enabled at the start. Others need a
/// state that most fresh starts miss, which would be unfair to `--isolated`.
fn part_of_the_graph(evidence: &Evidence) -> Vec<GoalKey> {
    let open = BTreeSet::from_iter(tests_of_edges(evidence, false));
    let mut events = Vec::from_iter(
        evidence
            .graphs
            .before
            .events()
            .filter(|it| it.reach.is_there_at_start && it.reach.is_enabled_at_first)
            .map(|it| it.key),
    );
    fastrand::Rng::with_seed(1).shuffle(&mut events);
    let pairs = (0..events.len()).flat_map(|new| (0..new).flat_map(move |old| [[old, new], [new, old]]));
    let ids = pairs.map(|pair| Goal::new(pair.map(|index| events[index]).into(), Link::Adjacent).id);
    ids.filter(|id| open.contains(id)).take(EDGES).collect()
}

pub fn tours(pixels: &[Pixels]) {
    head(&["Run", "Pixels", "Edges", "Seconds", "Launches", "Steps", "Findings"]);
    for &pixels in pixels {
        let earlier = ripped(pixels);
        let ids = part_of_the_graph(&earlier);
        for (name, options) in [("tours", &[][..]), ("isolated", &["--isolated"])] {
            let run = go_on(name, pixels, &ids, options);
            let evidence = evidence_in(&run.folder);
            let covered = tests_of_edges(&evidence, true).iter().filter(|id| ids.contains(id)).count();
            let (launches, steps) =
                (evidence.tours.len() - earlier.tours.len(), evidence.compared_steps() - earlier.compared_steps());
            let (seconds, findings) = (run.timings.of("rounds"), run.summary.findings.len());
            row(&[
                &name,
                &pixels.word(),
                &format!("{covered} of {EDGES}"),
                &seconds.round(),
                &launches,
                &steps,
                &findings,
            ]);
        }
    }
}

pub fn edges(pixels: &[Pixels]) {
    for &pixels in pixels {
        let earlier = ripped(pixels);
        let run = go_on("edges", pixels, &tests_of_edges(&earlier, false), &["--budget", &budget("1h")]);
        let steps = run.summary.steps - earlier.compared_steps();
        let edges = run.summary.coverage.edges.covered - earlier.graphs.before.coverage().edges.covered;
        tables([(format!("{edges} more edges, pixels {}", pixels.word()), &run, steps)]);
    }
}

/// The whole command, its rip included.
pub fn hour(pixels: &[Pixels]) {
    for &pixels in pixels {
        let run = run("hour", pixels, &["check", "jabref", "jabref", "--coverage", "edge", "--budget", &budget("1h")]);
        tables([(format!("jabref, pixels {}", pixels.word()), &run, run.summary.steps)]);
        footprint::table(&run.footprints);
    }
}
