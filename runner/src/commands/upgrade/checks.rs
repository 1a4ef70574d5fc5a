//! Checks each application with its updates, here or on Slurm's nodes.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use patchwalk_core::{Summary, Verdict};

use super::child::{self, Log};
use super::schedule::{Share, share_out};
use super::{Run, nodes};
use crate::cancel::cancelled;
use crate::output::{Outputs, SUMMARY};
use crate::overview::Checked;

/// A check that has taken this share of its time began to wind up, whatever was left to do.
const CUT_SHORT: f64 = 0.8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pass {
    /// The main tasks, or else what `--coverage` asks for.
    Tasks,
    /// For as long as the time lasts, towards the changed code.
    Further,
}

impl Run<'_> {
    pub(super) fn check(&self, applications: Vec<&mut Checked>, pass: Pass, end: Option<Instant>) {
        share_out(applications, self.cores, end, |one, share| {
            let began = Instant::now();
            let what = if pass == Pass::Tasks { "checking" } else { "looking for the rest of its changed code" };
            eprintln!("{}: {what}", one.name());
            let outcome = self.prepare(one, pass, share).and_then(|(arguments, log)| {
                child::run(&arguments, &log, share.time)?;
                self.outcome(one, &log)
            });
            let is_cut_short = cancelled() || share.time.is_some_and(|time| began.elapsed() > time.mul_f64(CUT_SHORT));
            self.take_in(one, outcome, is_cut_short);
        });
    }

    /// Each is a task of its own, which has the `time` that is given for it.
    pub(super) fn check_on_nodes(&self, applications: Vec<(&mut Checked, Option<Duration>)>, pass: Pass) -> Result<()> {
        let (mut submitted, mut tasks) = (Vec::new(), Vec::new());
        for (one, time) in applications {
            match self.prepare(one, pass, Share { jobs: self.jobs_on_a_node(), time }) {
                Ok((arguments, log)) => {
                    tasks.push(nodes::task(&arguments, &one.updates, &log)?);
                    submitted.push((one, log));
                }
                Err(error) => self.take_in(one, Err(error), false),
            }
        }
        nodes::run(&tasks, &self.workspace.place("slurm")?, self.jobs_on_a_node())?;
        for (one, log) in submitted {
            let outcome = self.outcome(one, &log);
            self.take_in(one, outcome, cancelled());
        }
        Ok(())
    }

    fn jobs_on_a_node(&self) -> usize {
        self.session.jobs.map_or(1, |jobs| jobs.get().into())
    }

    /// The words that name an application with some of its updates, for `check` or `replay`.
    pub(super) fn subject(&self, one: &Checked, patch: &Path) -> Vec<OsString> {
        let documents = self.documents.for_types(&one.application.types);
        let Some(opening) = one.application.opening.as_ref().filter(|_| !documents.is_empty()) else {
            return vec![option("patch", patch), "--".into(), (&one.application.command).into()];
        };
        let open = documents.iter().map(|document| option("open", document));
        open.chain([option("patch", patch), "--".into(), opening.into()]).collect()
    }

    fn prepare(&self, one: &Checked, pass: Pass, share: Share) -> Result<(Vec<OsString>, Log)> {
        let patch = self.workspace.patch(&one.out, "updates", &self.downloads.files_of(&one.updates)?)?;
        let out = self.workspace.out.join(&one.out);
        // From here on, a verdict in the folder is this command's.
        drop(Outputs::claim(&out, &[])?);
        let mut words = vec!["check".to_owned(), "--resume".to_owned(), format!("--jobs={}", share.jobs.min(255))];
        words.extend(share.time.map(|time| format!("--budget={}ms", time.as_millis())));
        match pass {
            Pass::Tasks if !self.options.has("coverage") => words.push("--coverage=tasks".to_owned()),
            Pass::Further if !self.options.has("require") => words.push("--require=tasks".to_owned()),
            _ => {}
        }
        let words = words.into_iter().map(OsString::from).chain([option("out", &out)]);
        let words = words.chain(self.options.for_command("check")).chain(self.subject(one, &patch));
        Ok((words.collect(), Log::open(&self.workspace.log(&one.out))?))
    }

    pub(super) fn summary_of(&self, one: &Checked) -> Option<Summary> {
        serde_json::from_slice(&fs::read(self.workspace.out.join(&one.out).join(SUMMARY)).ok()?).ok()
    }

    fn outcome(&self, one: &Checked, log: &Log) -> Result<Summary> {
        self.summary_of(one).with_context(|| log.complaint())
    }

    fn take_in(&self, one: &mut Checked, outcome: Result<Summary>, is_cut_short: bool) {
        match outcome {
            Ok(summary) => (one.summary, one.failure) = (Some(summary), None),
            Err(error) => {
                // What an earlier pass has seen still stands.
                one.summary.take_if(|_| Outputs::reinstate(&self.workspace.out.join(&one.out)).is_err());
                one.failure = (!is_cut_short).then(|| format!("{error:#}"));
            }
        }
        one.needs_more_time = is_cut_short && one.verdict() == Verdict::Incomplete;
        eprintln!("{}: {}", one.name(), one.verdict());
    }
}

fn option(name: &str, path: &Path) -> OsString {
    OsString::from_iter([format!("--{name}=").as_ref(), path.as_os_str()])
}
