//! For the benchmark: takes some steps twice on one side, and times the second launch, compared with the first.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use patchwalk_core::evidence::Evidence;
use patchwalk_core::phrase::{self, Phrase};
use patchwalk_core::settings::Settings;
use patchwalk_core::state::{Pair, Side, Snapshot};
use serde_json::json;

use crate::cli::Launch;
use crate::driver::{Conditions, Pace};
use crate::launcher::Launcher;
use crate::login::Login;
use crate::stopwatch::{self, Stage};
use crate::{calendar, subject};

const PACE: Pace = Pace { quiet: Duration::ZERO, hang_limit: Duration::from_secs(30), dice: 0 };

pub(super) fn run(app: &str, steps: &Path, no_pixels: bool) -> Result<String> {
    let text = fs::read_to_string(steps)?;
    let phrases = phrase::lines(&text).map(|(_, line)| line.parse().map_err(|_| anyhow!("cannot read `{line}`")));
    let phrases: Vec<Phrase> = phrases.collect::<Result<_>>()?;
    let (subjects, login) = (subject::prepare(&[app], &Launch::default())?, Login::default());
    let launcher = Launcher::new(&subjects, &login, Conditions { clock: calendar::this_minute(), no_pixels });
    let launch = |expected: &[Snapshot]| -> Result<(Vec<Snapshot>, usize)> {
        let mut comparer = Evidence::new(Settings::default(), Default::default()).comparer();
        let mut driver = launcher.launch(Side::Before, None)?;
        let (mut states, mut differences) = (vec![driver.start(PACE.hang_limit, PACE)?], 0);
        stopwatch::take();
        Stage::Rounds.time(|| {
            for (index, phrase) in phrases.iter().enumerate() {
                let sides = Pair::new(expected.get(index).unwrap_or(&states[index]), &states[index]);
                let comparison = Stage::Matching.time(|| comparer.compare(sides));
                let view = &comparison.views.after;
                differences += comparison.mismatches.len();
                let target = phrase.resolve(view).map_err(|why| anyhow!("step {index}: {}", why.words(view)))?;
                let state = driver.perform(&view.path(target.place), target.action, &phrase.text, PACE)?;
                states.push(state.context("a step was refused")?);
            }
            Ok((states, differences))
        })
    };
    let (_, differences) = launch(&launch(&[])?.0)?;
    Ok(json!({"seconds": stopwatch::take(), "differences": differences}).to_string())
}
