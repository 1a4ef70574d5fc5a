//! Names the packages that break an application, by replaying its findings with what apt would install if they were
//! held.

use std::collections::BTreeMap;
use std::ffi::OsString;

use anyhow::{Context, Result, bail, ensure};
use patchwalk_core::Verdict;
use patchwalk_core::state::words::count;

use super::Run;
use super::child::{self, Log};
use super::holds::{self, Trial};
use crate::cancel::{cancelled, unless_cancelled};
use crate::output::BUNDLE;
use crate::overview::{Checked, Hold};
use crate::subject::upgrade::{Names, Pending};

/// Keeps what apt and the replays have said.
#[derive(Default)]
pub(super) struct Culprits {
    rollouts: BTreeMap<Names, Pending>,
    /// By the application's folder and the updates that it had: whether a finding showed, if that could be told.
    replays: BTreeMap<(String, Names), Option<bool>>,
    held: Names,
}

impl Culprits {
    /// For the applications that have regressed since the last call.
    pub fn name(&mut self, run: &Run<'_>, applications: &mut [Checked]) {
        let is_new = |one: &&mut Checked| one.culprits.is_empty() && one.no_culprit.is_none();
        for one in applications.iter_mut().filter(|one| one.verdict() == Verdict::Regressed).filter(is_new) {
            eprintln!("{}: looking for the culprit among {}", one.name(), count(one.updates.len(), "update"));
            match (Replays { run, one, known: self }).search() {
                Ok(culprits) => one.culprits = culprits,
                Err(_) if cancelled() => one.no_culprit = Some("the time ran out".to_owned()),
                Err(error) => one.no_culprit = Some(format!("{error:#}")),
            }
            self.held.extend(one.culprits.iter().cloned());
        }
        // Each application's holds were checked by themselves, but the user gets them as one line.
        for one in applications.iter_mut().filter(|one| !one.culprits.is_empty()) {
            let held = self.held.clone();
            one.is_mended = (Replays { run, one, known: self }).is_gone(&held).unwrap_or(false);
        }
    }

    pub fn hold(&self, pending: &Pending) -> Hold {
        let rollout = self.rollouts.get(&self.held).unwrap_or(pending);
        Hold {
            waiting: &(&pending.names() - &rollout.names()) - &self.held,
            removed: &rollout.removed - &pending.removed,
            packages: self.held.clone(),
        }
    }

    fn rollout(&mut self, held: &Names) -> Result<Names> {
        if !self.rollouts.contains_key(held) {
            self.rollouts.insert(held.clone(), Pending::holding(held)?);
        }
        Ok(self.rollouts[held].names())
    }
}

struct Replays<'a> {
    run: &'a Run<'a>,
    one: &'a Checked,
    known: &'a mut Culprits,
}

impl Replays<'_> {
    fn search(&mut self) -> Result<Names> {
        ensure!(self.shows(&Names::new())? == Some(true), "its findings did not show again");
        let installed = self.one.updates.iter().filter(|update| update.before.is_some());
        let mut suspects = Vec::from_iter(installed.map(|update| update.name.clone()));
        // Mostly it is a library that has broken another application too, or else this one's own package.
        for likely in [self.known.held.clone(), Names::from_iter(self.one.application.package.clone())] {
            let likely = Names::from_iter(suspects.iter().filter(|name| likely.contains(*name)).cloned());
            if !likely.is_empty() && self.is_gone(&likely)? {
                suspects = Vec::from_iter(likely);
                break;
            }
        }
        holds::search(self, &suspects)?.context("its findings were not seen to go, whatever was held")
    }

    fn shows(&mut self, held: &Names) -> Result<Option<bool>> {
        unless_cancelled()?;
        let rollout = self.known.rollout(held)?;
        let updates = Vec::from_iter(self.one.updates.iter().filter(|it| rollout.contains(&it.name)).cloned());
        // That is the old version, against which the findings were confirmed.
        if updates.is_empty() {
            return Ok(Some(false));
        }
        let key = (self.one.out.clone(), updates.iter().map(|update| update.name.clone()).collect());
        if let Some(shows) = self.known.replays.get(&key) {
            return Ok(*shows);
        }
        let (run, one) = (self.run, self.one);
        let patch = run.workspace.patch(&one.out, "some-updates", &run.downloads.files_of(&updates)?)?;
        let findings = Vec::from_iter(one.failing(run.fail_on).map(|finding| finding.id.as_str())).join(",");
        let mut words = [vec!["replay".into()], run.options.for_command("replay"), run.subject(one, &patch)].concat();
        let bundle = run.workspace.out.join(&one.out).join(BUNDLE);
        words.splice(words.len() - 1..words.len() - 1, [OsString::from(bundle), findings.into()]);
        let log = Log::open(&run.workspace.log(&one.out))?;
        let code = child::run(&words, &log, None)?;
        unless_cancelled()?;
        let shows = match code {
            Some(0) => Some(false),
            Some(1) => Some(true),
            Some(3) => None,
            _ => bail!("a replay has failed: {}", log.complaint()),
        };
        Ok(*self.known.replays.entry(key).or_insert(shows))
    }
}

impl Trial for Replays<'_> {
    fn kept_back_by(&mut self, package: &str) -> Result<Names> {
        Ok(&self.run.pending.names() - &self.known.rollout(&Names::from([package.to_owned()]))?)
    }

    fn is_gone(&mut self, held: &Names) -> Result<bool> {
        Ok(self.shows(held)? == Some(false))
    }
}
