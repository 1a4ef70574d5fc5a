//! `merge`.

use std::path::PathBuf;

use anyhow::Result;
use patchwalk_core::Verdict;
use patchwalk_core::bundle::{Misfit, merge};
use patchwalk_core::summary::judge;

use super::stored;
use crate::failure::Failure;
use crate::output::Outputs;

pub(super) fn run(paths: &[PathBuf], outputs: &Outputs) -> Result<Verdict> {
    let shards = paths.iter().map(|path| stored::open(path)).collect::<Result<Vec<_>, _>>()?;
    let numbers =
        Vec::from_iter(shards.iter().map(|one| one.about().shard.map(|it| it.to_string()).unwrap_or_default()));
    let name = |place: usize| paths[place].display();
    let whole = merge(shards).map_err(|misfit| match misfit {
        Misfit::NoShard(place) => Failure::new(
            format!("{} is not a whole shard", name(place)),
            "give the runs of check --plan BUNDLE --shard I/N",
        ),
        Misfit::Repeated(one, other) => Failure::new(
            format!("shard {} is given twice: {} and {}", numbers[one], name(one), name(other)),
            "leave one out",
        ),
        Misfit::Foreign(place, difference) => Failure::new(
            format!("{} is from another run than {}: it has {difference}", name(place), name(0)),
            "leave it out, or run that shard again as the others were",
        ),
    })?;
    let evidence = whole.evidence(whole.oracle());
    let summary = judge(&evidence, whole.about());
    let is_stopped = evidence.tours.traces().all(|trace| trace.result.interrupted && trace.steps.len() == 1);
    outputs.write_unless_stopped(&summary, &evidence, is_stopped)?;
    Ok(summary.verdict)
}
