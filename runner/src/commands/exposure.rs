//! `exposure`: the versions of a series in which a finding shows.

use anyhow::Result;
use patchwalk_core::Verdict;

use super::recipe::{self, Given};
use super::replay::Retrial;
use super::{check, stored};
use crate::cli::Exposure;
use crate::login::Login;
use crate::output::say;
use crate::run::Budget;

pub(super) fn run(exposure: Exposure) -> Result<Verdict> {
    let Exposure { bundle, finding, good, versions, running, mut launch } = exposure;
    let bundle = stored::open(&bundle)?;
    let summary = bundle.judge(bundle.oracle());
    let finding = stored::finding(&summary, &finding)?;
    say(&format!("{}  {}  {}", finding.severity, finding.id, finding.title));
    recipe::complete(&mut launch, &bundle.about().recipe)?;
    recipe::announce(&launch);

    let (budget, login) = (Budget::start(None)?, Login::read(&running, &mut launch.value, &mut [])?);
    let retrial = Retrial { bundle: &bundle, finding, launch: &launch, running: &running, login: &login, budget };
    let mut series = Vec::new();
    for version in &versions {
        let subjects = check::prepare(&Given::Names(vec![good.clone(), version.clone()]), &launch, &login)?;
        let (verdict, conclusion) = retrial.make(&subjects, false, |_, _| {})?;
        say(&format!("{version}: {conclusion}"));
        series.push((version.as_str(), verdict));
    }
    say(&window(&series));
    Ok(series.last().map_or(Verdict::Incomplete, |(_, verdict)| *verdict))
}

/// A version in which the steps could not be followed neither begins nor ends a window.
fn window(series: &[(&str, Verdict)]) -> String {
    let (known, unknown): (Vec<_>, Vec<_>) =
        series.iter().copied().partition(|(_, verdict)| *verdict != Verdict::Incomplete);
    let mut turns = known.chunk_by(|one, next| one.1 == next.1).map(|alike| alike[0]).peekable();
    turns.next_if(|(_, verdict)| *verdict == Verdict::Clean);
    let words = turns.enumerate().map(|(index, (version, verdict))| match (index, verdict) {
        (0, _) => format!("It first shows in {version}"),
        (_, Verdict::Clean) => format!("is gone in {version}"),
        _ => format!("is back in {version}"),
    });
    let sentence = match Vec::from_iter(words).split_last() {
        None if known.is_empty() => String::new(),
        None => "It was seen in no version.".to_owned(),
        Some((only, [])) => format!("{only}, and was not seen to go."),
        Some((last, earlier)) => format!("{}, and {last}.", earlier.join(", ")),
    };
    match Vec::from_iter(unknown.iter().map(|(version, _)| *version)).join(", ") {
        doubtful if doubtful.is_empty() => sentence,
        doubtful => format!("{sentence} Nothing can be said of {doubtful}.").trim_start().to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(marks: &str) -> String {
        let verdict = |mark| match mark {
            'x' => Verdict::Regressed,
            '.' => Verdict::Clean,
            _ => Verdict::Incomplete,
        };
        window(&Vec::from_iter(["1", "2", "3", "4", "5"].into_iter().zip(marks.chars().map(verdict))))
    }

    #[test]
    fn each_turn_is_named_by_its_first_version() {
        assert_eq!(of(".xx.."), "It first shows in 2, and is gone in 4.");
        assert_eq!(of("x.x"), "It first shows in 1, is gone in 2, and is back in 3.");
        assert_eq!(of(".."), "It was seen in no version.");
    }

    #[test]
    fn version_that_could_not_be_judged_is_no_fix() {
        assert_eq!(of(".x?"), "It first shows in 2, and was not seen to go. Nothing can be said of 3.");
        assert_eq!(of("??"), "Nothing can be said of 1, 2.");
    }
}
