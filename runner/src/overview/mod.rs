//! The outputs of a check of all pending updates: one page and one summary, above each application's own.

mod page;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use patchwalk_core::state::words::{self, capitalise, count, one_line, printable};
use patchwalk_core::{Finding, PatchTally, Severity, Summary, Task, Verdict};
use serde::Serialize;

use crate::output::{Outputs, say};
use crate::subject::upgrade::{Application, Names, Update};

const OUT_OF_TIME: &str = "it was stopped, or the time ran out; go on with --resume";

/// An application that the updates touch, and what has come of its check.
pub(crate) struct Checked {
    pub application: Application,
    /// Its folder.
    pub out: String,
    pub updates: Vec<Update>,
    pub summary: Option<Summary>,
    /// Why its latest check could not run, unless it was for lack of time.
    pub failure: Option<String>,
    pub needs_more_time: bool,
    /// With these held, its findings were seen to be gone.
    pub culprits: Names,
    /// Why none were named.
    pub no_culprit: Option<String>,
    /// They were also seen to be gone with all the applications' culprits held.
    pub is_mended: bool,
}

impl Checked {
    pub fn new(application: Application, out: String) -> Self {
        Self {
            application,
            out,
            updates: Vec::new(),
            summary: None,
            failure: None,
            needs_more_time: false,
            culprits: Names::new(),
            no_culprit: None,
            is_mended: false,
        }
    }

    pub fn name(&self) -> String {
        printable(&one_line(&self.application.name))
    }

    pub fn verdict(&self) -> Verdict {
        self.summary.as_ref().map_or(Verdict::Incomplete, |summary| summary.verdict)
    }

    pub fn failing(&self, fail_on: Severity) -> impl Iterator<Item = &Finding> {
        self.summary.iter().flat_map(|summary| &summary.findings).filter(move |finding| finding.fails(fail_on))
    }

    /// What limits its verdict, in sentences.
    fn caveats(&self) -> Vec<String> {
        let mut caveats = match &self.summary {
            Some(summary) => Vec::from_iter(summary.unfinished.iter().map(|reason| format!("not finished: {reason}"))),
            None => vec![format!("not checked: {}", self.failure.as_deref().unwrap_or(OUT_OF_TIME))],
        };
        if self.summary.is_some() {
            caveats.extend(self.failure.iter().map(|failure| format!("a further check could not run: {failure}")));
        }
        caveats.extend(self.no_culprit.iter().map(|why| format!("no culprit was named: {why}")));
        caveats
    }

    fn tasks(&self) -> &[Task] {
        self.summary.as_ref().map_or(&[], |summary| &summary.tasks)
    }

    /// How much was tested.
    fn extent(&self) -> Vec<String> {
        let Some(summary) = &self.summary else { return Vec::new() };
        let done = summary.tasks.iter().filter(|task| task.done).count();
        let tasks = format!("{done} of {} done", count(summary.tasks.len(), "main task"));
        vec![tasks, summary.patch_coverage().unwrap_or_else(|| "how much of the patch ran is not known".to_owned())]
    }
}

#[derive(Default)]
pub(crate) struct Hold {
    pub packages: Names,
    /// The other updates that apt then keeps back.
    pub waiting: Names,
    /// What apt then removes, and otherwise would not.
    pub removed: Names,
}

pub(crate) struct Overview {
    pending: Vec<Update>,
    /// The version of each installed package.
    pub installed: BTreeMap<String, String>,
    fail_on: Severity,
    pub applications: Vec<Checked>,
    pub hold: Hold,
    pub remarks: Vec<String>,
    pub seconds: u64,
}

impl Overview {
    pub fn new(pending: Vec<Update>, installed: BTreeMap<String, String>, fail_on: Severity) -> Self {
        let (applications, remarks) = Default::default();
        Self { pending, installed, fail_on, applications, hold: Hold::default(), remarks, seconds: 0 }
    }

    pub fn verdict(&self) -> Verdict {
        self.worst_first().first().map_or(Verdict::Clean, |one| one.verdict())
    }

    fn worst_first(&self) -> Vec<&Checked> {
        let mut applications = Vec::from_iter(&self.applications);
        applications.sort_by_key(|one| (one.verdict() != Verdict::Regressed, one.verdict() == Verdict::Clean));
        applications
    }

    fn with(&self, verdict: Verdict) -> usize {
        self.applications.iter().filter(|one| one.verdict() == verdict).count()
    }

    fn headline(&self) -> String {
        let (all, updates) =
            (count(self.applications.len(), "application"), count(self.pending.len(), "pending update"));
        match self.verdict() {
            _ if self.pending.is_empty() => "No update is pending.".to_owned(),
            _ if self.applications.is_empty() => format!("No installed GUI application is touched by the {updates}."),
            _ if self.applications.iter().all(|one| one.summary.is_none()) => format!("{all} could not be checked."),
            Verdict::Clean => format!("No regression found in {all}."),
            Verdict::Regressed => {
                format!("Look before you roll out: {} of {all} regressed.", self.with(Verdict::Regressed))
            }
            _ => format!(
                "No regression found so far, but the check is incomplete for {} of {all}.",
                self.with(Verdict::Incomplete)
            ),
        }
    }

    fn hold_command(&self) -> Option<String> {
        let names = self.hold.packages.iter().filter_map(|name| shlex::try_quote(name).ok());
        (!self.hold.packages.is_empty()).then(|| format!("sudo apt-mark hold {}", Vec::from_iter(names).join(" ")))
    }

    /// What the hold was seen to do, in sentences.
    fn effects_of_the_hold(&self) -> Vec<String> {
        let regressed = self.applications.iter().filter(|one| one.verdict() == Verdict::Regressed);
        let (mended, others): (Vec<_>, Vec<_>) = regressed.partition(|one| one.is_mended);
        let names = |applications: Vec<&Checked>| Names::from_iter(applications.into_iter().map(Checked::name));
        let lists = [
            ("With this hold, the findings are gone in", &names(mended)),
            ("They were not seen to go in", &names(others)),
            ("apt then also keeps back", &self.hold.waiting),
            ("apt then removes", &self.hold.removed),
        ];
        let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
        let again = "A held package misses its security fixes too. Check again once the hold is set, since one fault can hide another."
            .to_owned();
        lists.map(|(what, names)| format!("{what} {}.", words::list(names))).chain([again]).collect()
    }

    /// Those of its own package, if it has one.
    fn versions<'a>(&'a self, one: &'a Checked) -> Option<(&'a str, &'a str)> {
        let package = one.application.package.as_ref()?;
        let before = self.installed.get(package)?;
        let update = one.updates.iter().find(|update| update.name.split(':').next() == Some(package));
        Some((before, update.map_or(before, |update| &update.after)))
    }

    /// What the verdict and the hold do not vouch for.
    fn omissions(&self) -> Vec<String> {
        let names = |is_meant: fn(&Checked) -> bool| {
            Names::from_iter(self.applications.iter().filter(|one| is_meant(one)).map(Checked::name))
        };
        let lists = [
            ("all of", names(|one| one.summary.is_none())),
            ("part of", names(|one| one.summary.is_some() && one.verdict() == Verdict::Incomplete)),
        ];
        let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
        let mut parts = Vec::from_iter(lists.map(|(extent, names)| format!("{extent} {}", words::list(&names))));
        let mut summaries = self.applications.iter().flat_map(|one| &one.summary);
        let has_more = summaries.any(|it| it.coverage.events.covered < it.coverage.events.total);
        parts.extend(has_more.then(|| "actions outside the applications' main tasks".to_owned()));
        let unchecked = self.unchecked().len();
        parts.extend(
            (unchecked > 0).then(|| format!("{} that no checked application uses", count(unchecked, "update"))),
        );
        parts
    }

    /// The updates that were part of no check.
    fn unchecked(&self) -> Vec<&Update> {
        let checked = || self.applications.iter().filter(|one| one.summary.is_some());
        self.pending.iter().filter(|update| !checked().any(|one| one.updates.contains(update))).collect()
    }

    fn on_the_terminal(&self, report: &Path) -> String {
        let mut lines = vec![format!("{}: {}", self.verdict(), self.headline())];
        for one in self.worst_first() {
            lines.push(format!("  {:10}  {}", one.verdict(), [vec![one.name()], one.extent()].concat().join(" · ")));
            let worst = one.failing(self.fail_on).next().map(|finding| finding.title.clone());
            let details = worst.into_iter().chain(one.caveats().into_iter().map(|caveat| capitalise(&caveat)));
            lines.extend(details.map(|detail| format!("{:14}{}", "", detail.replace('\n', &format!("\n{:14}", "")))));
        }
        if let Some(command) = self.hold_command() {
            lines.extend([String::new(), format!("To roll out the rest: {command}")]);
            lines.extend(self.effects_of_the_hold());
        }
        let unchecked = Vec::from_iter(self.unchecked().into_iter().map(|update| &update.name));
        lines.extend((!unchecked.is_empty()).then(|| format!("In no check: {}.", words::list(unchecked))));
        lines.extend(self.remarks.iter().map(|remark| format!("Note: {remark}")));
        lines.push(format!("Report: {}", report.display()));
        lines.join("\n")
    }

    fn for_scripts(&self) -> Json<'_> {
        let application = |one| {
            let (before, after) = self.versions(one).unzip();
            ApplicationJson {
                name: &one.application.name,
                verdict: one.verdict(),
                packages: one.updates.iter().map(|update| update.name.as_str()).collect(),
                out: &one.out,
                before,
                after,
                tasks: one.tasks(),
                patch: one.summary.as_ref().and_then(|summary| summary.coverage.patch),
                findings: one.failing(self.fail_on).map(|finding| finding.id.as_str()).collect(),
                culprits: &one.culprits,
                gone_with_hold: one.is_mended,
                unfinished: one.caveats(),
            }
        };
        Json {
            format: 1,
            verdict: self.verdict(),
            applications: self.worst_first().into_iter().map(application).collect(),
            hold: &self.hold.packages,
            kept_back: &self.hold.waiting,
            updates: &self.pending,
            unchecked: self.unchecked().into_iter().map(|update| update.name.as_str()).collect(),
            remarks: &self.remarks,
            seconds: self.seconds,
        }
    }

    pub fn write(&self, outputs: &Outputs) -> Result<()> {
        let summary = serde_json::to_string_pretty(&self.for_scripts())? + "\n";
        let report = outputs.write_page(&page::render(self), &summary)?;
        say(&self.on_the_terminal(&report));
        Ok(())
    }
}

#[derive(Serialize)]
struct Json<'a> {
    format: u32,
    verdict: Verdict,
    applications: Vec<ApplicationJson<'a>>,
    hold: &'a Names,
    kept_back: &'a Names,
    updates: &'a [Update],
    unchecked: Vec<&'a str>,
    remarks: &'a [String],
    seconds: u64,
}

#[derive(Serialize)]
struct ApplicationJson<'a> {
    name: &'a str,
    verdict: Verdict,
    packages: Vec<&'a str>,
    out: &'a str,
    before: Option<&'a str>,
    after: Option<&'a str>,
    tasks: &'a [Task],
    patch: Option<PatchTally>,
    findings: Vec<&'a str>,
    culprits: &'a Names,
    gone_with_hold: bool,
    unfinished: Vec<String>,
}
