//! What the first screen shows besides the verdict and the findings.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::wording::{many, number};
use crate::compare::Versions;
use crate::evidence::Evidence;
use crate::remaining::tasks;
use crate::state::{EventKey, Pair, Prop};
use crate::trace::At;
use crate::verdict::Cause;
use crate::{Finding, Severity, Summary};

const TITLE_SEPARATORS: [&str; 5] = [" - ", " – ", " — ", " | ", " · "];
/// So that the head of the checklist has room for what worked, too.
const UNDONE_AT_THE_HEAD: usize = 2;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Glance {
    /// What the application calls itself in its titles.
    pub name: String,
    /// As the packages tell them, or else as the application shows them.
    pub versions: Pair<String>,
    /// One for each of the summary's tasks.
    pub(crate) tasks: Vec<Performance>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Performance {
    at: Option<At>,
    /// The ids of the findings that showed when it was done.
    findings: Vec<String>,
}

impl Glance {
    pub(crate) fn new(evidence: &Evidence, causes: &[Cause<'_>], summary: &Summary) -> Self {
        let stated =
            Some(Pair::from_fn(|side| summary.about.version_of(side))).filter(|numbers| !numbers.before.is_empty());
        Self {
            name: name(evidence),
            versions: stated.or_else(|| shown_versions(evidence, causes)).unwrap_or_default(),
            tasks: if summary.tasks.is_empty() { Vec::new() } else { performances(evidence, summary) },
        }
    }
}

fn name(evidence: &Evidence) -> String {
    let start = evidence.tours.first().map(|tour| &tour.trace.steps[0].states.before);
    let first = start.and_then(|state| state.visible_windows().next()).map_or("", |window| window.get(Prop::Name));
    common_part(first, &evidence.graphs.before.events().map(|event| event.wording.window_title.as_str()).collect())
}

/// The part of a title that most other titles have too. Of equals, the last, as in "Inbox - Mail".
fn common_part(title: &str, titles: &BTreeSet<&str>) -> String {
    let parts = TITLE_SEPARATORS
        .iter()
        .fold(vec![title], |parts, separator| parts.into_iter().flat_map(|part| part.split(separator)).collect());
    let part = parts.into_iter().max_by_key(|part| titles.iter().filter(|title| title.contains(part)).count());
    part.and_then(|part| part.split(": ").next()).unwrap_or_default().trim().to_owned()
}

/// The most exact pair that the application has announced.
fn shown_versions(evidence: &Evidence, causes: &[Cause<'_>]) -> Option<Pair<String>> {
    let members = causes.iter().flat_map(|cause| &cause.members).filter(|member| member.mismatch().is_of_version());
    let (mut comparer, mut announced) = (evidence.comparer(), Vec::new());
    for at in BTreeSet::from_iter(members.map(|member| member.best().at)) {
        announced.extend(evidence.compare(&mut comparer, at).announced_versions(&Versions::default()));
    }
    announced.into_iter().rev().max_by_key(|numbers| numbers.before.len())
}

fn performances(evidence: &Evidence, summary: &Summary) -> Vec<Performance> {
    let findings = Vec::from_iter(summary.findings.iter().filter(|finding| finding.fails(Severity::Changed)));
    let mut onsets = Vec::from_iter(findings.iter().map(|finding| (finding.basis.at, *finding)));
    for life in &summary.bands.lives {
        let finding = findings.iter().find(|finding| finding.basis.keys.contains(&life.key));
        onsets.extend(finding.map(|finding| (At { tour: life.tour, step: life.steps.start }, *finding)));
    }
    let performance = |at: Option<At>, is_own: &dyn Fn(At) -> bool| {
        let ids = BTreeSet::from_iter(onsets.iter().filter(|(at, _)| is_own(*at)).map(|(_, finding)| &finding.id));
        let own = findings.iter().filter(|finding| ids.contains(&finding.id));
        Performance { at, findings: own.map(|finding| finding.id.clone()).collect() }
    };
    let event_at = |at: At| -> Option<EventKey> { Some(evidence.tours.step(at).acts.before.as_ref()?.event) };
    let test_of = |at: At| evidence.settings.written.get(evidence.tours.trace(at.tour).request.written?);
    let ends = evidence.tours.traces().enumerate().map(|(tour, trace)| At { tour, step: trace.steps.len() - 1 });
    let of_task = |(task, _)| match task {
        tasks::Task::Start => performance(ends.clone().next().map(|_| At::default()), &|at| at.step == 0),
        tasks::Task::UserTest(name) => {
            let is_own = |at: At| test_of(at).is_some_and(|own| own == name);
            performance(ends.clone().find(|end| is_own(*end)), &|at| at.step > 0 && is_own(at))
        }
        tasks::Task::Event(event) => {
            let first = evidence.performances.get(&event.key).and_then(|all| all.first());
            performance(first.copied(), &|at| event_at(at) == Some(event.key))
        }
    };
    tasks::tasks(evidence).into_iter().map(of_task).collect()
}

pub struct CheckedTask<'a> {
    pub title: &'a str,
    pub is_done: bool,
    /// The step after which it was done.
    pub at: Option<At>,
    pub findings: Vec<&'a Finding>,
}

/// Those with findings first, then a few that were not done, then those that were, and then the rest.
pub fn checklist(summary: &Summary) -> Vec<CheckedTask<'_>> {
    let mut undone = 0;
    let ranked = summary.tasks.iter().enumerate().map(|(index, task)| {
        let Performance { at, findings } = summary.glance.tasks.get(index).cloned().unwrap_or_default();
        let findings = Vec::from_iter(summary.findings.iter().filter(|finding| findings.contains(&finding.id)));
        undone += usize::from(!task.done);
        let rank = (findings.is_empty(), !task.done && undone > UNDONE_AT_THE_HEAD, task.done);
        (rank, CheckedTask { title: &task.title, is_done: task.done, at, findings })
    });
    let mut ranked = Vec::from_iter(ranked);
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, task)| task).collect()
}

/// What was not tested, as the parts of one sentence.
pub fn omissions(summary: &Summary) -> Vec<String> {
    if summary.about.excerpt.is_some() {
        return Vec::new();
    }
    let part =
        |open: usize, all: usize, noun: &str| (open > 0).then(|| format!("{} of {}", number(open), many(all, noun)));
    let undone = summary.untested.iter().filter(|untested| untested.is_of_undone_events());
    let idle = summary.functions_that_did_not_run().iter().map(|(_, names)| names.len()).sum();
    let unmeasured = summary.unmeasured.len();
    let tasks = Vec::from_iter(summary.tasks.iter().filter(|task| !task.done));
    let actions = undone.map(|untested| untested.events.len()).sum();
    let is_of_tasks_alone = summary.untested.iter().any(|untested| untested.reason == "not-asked-for");
    let why = if is_of_tasks_alone { " (this check was of the main tasks only)" } else { "" };
    let parts = [
        part(tasks.len(), summary.tasks.len(), "main task").map(|words| format!("{words} (first: {})", tasks[0].title)),
        part(actions, summary.coverage.events.total, "possible action").map(|words| words + why),
        part(idle, summary.changes.len(), "changed function"),
        (unmeasured > 0).then(|| format!("perhaps {} that could not be watched", many(unmeasured, "changed file"))),
    ];
    parts.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_name_is_the_part_that_titles_share() {
        let name = |titles: &[&str]| common_part(titles[0], &titles.iter().copied().collect());
        assert_eq!(name(&["Notes - Untitled", "Notes - list.txt", "Options"]), "Notes");
        assert_eq!(name(&["ada - Dashboard - Forge: code, hosted", "Issues - Forge: code, hosted"]), "Forge");
        assert_eq!(name(&["Untitled 1 — Writer"]), "Writer");
    }
}
