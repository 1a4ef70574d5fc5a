//! The earlier runs that a check may go by: a baseline in the place of BEFORE, or the plan of a shard.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use patchwalk_core::Bundle;
use patchwalk_core::bundle::{Recipe, RunInfo};
use patchwalk_core::evidence::{Evidence, Scope};
use patchwalk_core::plan::{Baseline, Guide, Routes};
use patchwalk_core::remaining::survey::is_surveyed;
use patchwalk_core::settings::{Mode, Provenance, Shard};
use patchwalk_core::state::words::count;
use patchwalk_core::state::{Key, Pair};
use patchwalk_core::trace::Trace;

use super::recipe::Given;
use super::stored;
use crate::calendar;
use crate::failure::Failure;
use crate::privacy::Scrubber;
use crate::privacy::command_line::without_secrets;

const MINUTES_IN_A_DAY: u64 = 24 * 60;

pub(super) enum Source {
    Baseline(Bundle, Key),
    Plan(Bundle, Key, Shard),
}

impl Source {
    /// Takes a baseline out of what was given, if BEFORE is one.
    pub fn baseline_in(given: &mut Given) -> Result<Option<Self>> {
        let name = match given {
            Given::Names(names) => names[0].clone(),
            Given::Patched(name, _) => name.clone(),
            _ => return Ok(None),
        };
        let (bundle, hash) = match Path::new(&name).extension().map(|end| end.to_ascii_lowercase()) {
            Some(end) if end == "pwalk" => stored::open_with_hash(Path::new(&name))?,
            // Any other page, and the report of any other run, is a web application.
            Some(end) if end == "html" => match stored::open_with_hash(Path::new(&name)) {
                Ok(opened) if opened.0.about().settings.mode == Mode::Record => opened,
                _ => return Ok(None),
            },
            _ => return Ok(None),
        };
        let is_a_baseline = bundle.about().settings.mode == Mode::Record && bundle.about().is_whole();
        ensure!(
            is_a_baseline,
            Failure::new(format!("{name} is not a baseline"), "make one with `patchwalk record APP`")
        );
        let Given::Names(names) = given else {
            bail!(Failure::new(
                "a baseline cannot be patched",
                "name the new version after it, or patch the application"
            ));
        };
        names.remove(0);
        Ok(Some(Self::Baseline(bundle, hash)))
    }

    pub fn plan(path: &Path, shard: Shard) -> Result<Self> {
        let (bundle, hash) = stored::open_with_hash(path)?;
        let cause = format!("{} is not a whole run of the old version", path.display());
        let is_usable = bundle.about().is_whole() && bundle.about().shard.is_none() && !bundle.traces().is_empty();
        ensure!(is_usable, Failure::new(cause, "give --plan the run.pwalk of `patchwalk rip`"));
        Ok(Self::Plan(bundle, hash, shard))
    }

    pub fn about(&self) -> &RunInfo {
        let (Self::Baseline(bundle, _) | Self::Plan(bundle, ..)) = self;
        bundle.about()
    }

    /// Puts what the earlier run settles into the facts of the new one.
    pub fn into_guide(self, about: &mut RunInfo) -> Result<(Guide, Scope)> {
        Ok(match self {
            Self::Baseline(bundle, hash) => {
                about.guide = Some(hash);
                require_the_same_reading(&bundle.about().recipe, &about.recipe)?;
                take_the_place_of_before(bundle.about(), about);
                let baseline =
                    Baseline::new(&without_old_secrets(bundle.traces()), bundle.about().settings.coverage.is_some());
                ensure!(
                    !baseline.is_empty(),
                    Failure::new("the baseline has no tour", "record it with a larger --budget")
                );
                (Guide::Baseline(baseline), Scope::Whole)
            }
            Self::Plan(bundle, hash, shard) => {
                let plan = bundle.evidence(bundle.oracle());
                (about.guide, about.shard, about.clock) = (Some(hash), Some(shard), bundle.about().clock);
                about.settings.is_surveyed = is_surveyed(&plan);
                about.incomplete_reason =
                    Some(format!("this is only shard {shard}; join them all with `patchwalk merge`"));
                let (routes, scope) = Routes::of_a_shard(&plan, shard, &about.settings);
                (Guide::Routes(routes), scope)
            }
        })
    }
}

/// An earlier release has recorded secrets that AFTER's states no longer have.
fn without_old_secrets(traces: &[Trace]) -> Vec<Trace> {
    let (mut traces, scrubber, interner) = (traces.to_vec(), Scrubber::default(), Default::default());
    for step in traces.iter_mut().flat_map(|trace| &mut trace.steps) {
        step.states.before = scrubber.snapshot(std::mem::take(&mut step.states.before), &interner);
    }
    traces
}

/// The old version's states were stored as these options left them.
fn require_the_same_reading(old: &Recipe, new: &Recipe) -> Result<()> {
    for (name, old, new) in [
        ("--avoid", &old.avoid, &new.avoid),
        ("--ignore", &old.ignore, &new.ignore),
        ("--mask", &old.mask, &new.mask),
        ("--value", &old.values, &new.values),
        ("--probe", &old.probes, &new.probes),
    ] {
        let cause = format!("the baseline was not recorded with this {name}");
        // An earlier release knew fewer secrets.
        let old = Vec::from_iter(old.iter().map(|text| without_secrets(text)));
        ensure!(old == *new, Failure::new(cause, "leave it out, or record the baseline with the same"));
    }
    Ok(())
}

/// Until now, `about` has had the only application that runs as both of its sides.
fn take_the_place_of_before(old: &RunInfo, about: &mut RunInfo) {
    let (recipe, settings, today) = (&mut about.recipe, &mut about.settings, about.clock);
    let name = format!("{} (recorded)", old.subjects.before);
    about.subjects = Pair::new(name, std::mem::take(&mut about.subjects.before));
    recipe.checksums = Pair::new(old.recipe.checksums.before.clone(), std::mem::take(&mut recipe.checksums.before));
    recipe.subjects.splice(..0, old.recipe.subjects.iter().cloned());
    settings.versions.before.clone_from(&old.settings.versions.before);
    about.full_versions.before.clone_from(&old.full_versions.before);
    (settings.no_pixels, settings.no_sampling) = (old.settings.no_pixels, old.settings.no_sampling);
    settings.edition = old.settings.edition;
    (about.clock, about.old_notes) = (old.clock, old.old_notes.clone());

    let environment = |about: &RunInfo, lines: &[String]| [lines, &[format!("Patchwalk {}", about.version)]].concat();
    let (then, now) = (environment(old, &old.recipe.environment), environment(about, &about.recipe.environment));
    let only = |own: &[String], other: &[String]| {
        Vec::from_iter(own.iter().filter(|line| !other.contains(line)).map(String::as_str)).join("; ")
    };
    let first = old.clock / 60 % MINUTES_IN_A_DAY;
    about.settings.baseline = Some(Provenance {
        is_foreign: then != now,
        days: Pair::new(calendar::days_from(old.clock), calendar::days_from(today)),
        minutes: first..first + (old.seconds as u64 / 60).min(MINUTES_IN_A_DAY) + 3,
    });
    about.remarks.push(format!(
        "the old version did not run, but was played from a baseline of {}: steps are not cut to their shortest, \
         a persistent finding may be transient, and the old settings were not tried",
        calendar::date(old.clock)
    ));
    about.remarks.extend((then != now).then(|| {
        format!(
            "the baseline is from another environment ({}, against {} here), which may be the cause of any finding; \
             looks cannot be confirmed",
            only(&then, &now),
            only(&now, &then)
        )
    }));
    let shortfall = "the baseline is incomplete, as its own report says; go on with `patchwalk record --resume`";
    about.incomplete_reason = old.is_short.then(|| shortfall.to_owned());
}

/// Why a check against a baseline is not finished, beyond what its own tours show.
pub(super) fn unfollowed(guide: &Guide, evidence: &Evidence) -> Option<String> {
    let Guide::Baseline(baseline) = guide else { return None };
    let tours = Some(baseline.unfollowed(evidence)).filter(|tours| *tours > 0)?;
    Some(format!("the new version did not get through {} of the baseline", count(tours, "tour")))
}
