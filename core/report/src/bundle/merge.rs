//! Joins the shards of one run.

use super::{Bundle, RunInfo};
use crate::gallery::Screenshot;
use crate::settings::Settings;
use crate::state::words::count;
use crate::trace::At;

/// Why some bundles are not the shards of one run. The numbers are their places in the list.
#[derive(Debug, PartialEq, Eq)]
pub enum Misfit {
    NoShard(usize),
    Repeated(usize, usize),
    /// With what it has that the first has not.
    Foreign(usize, &'static str),
}

/// One bundle with the tours of all. If a shard is missing, it says so and cannot be clean.
pub fn merge(mut shards: Vec<Bundle>) -> Result<Bundle, Misfit> {
    let first = shards.first().ok_or(Misfit::NoShard(0))?.about.clone();
    let mut places = vec![None; first.shard.map_or(0, |shard| shard.of.min(crate::settings::Shard::MAX))];
    for (place, Bundle { about, .. }) in shards.iter().enumerate() {
        let shard = about.shard.filter(|_| about.is_whole()).ok_or(Misfit::NoShard(place))?;
        let asks_the_same = |one: &RunInfo, other: &RunInfo| {
            let asked = |Settings { coverage, require, required_patch, isolated, .. }: &Settings| {
                (*coverage, *require, *required_patch, *isolated)
            };
            asked(&one.settings) == asked(&other.settings)
        };
        let difference = (shard.of != places.len())
            .then_some("another number of shards")
            .or(about.difference_from(&first))
            .or((!asks_the_same(about, &first)).then_some("another --coverage, --require or --isolated"));
        if let Some(difference) = difference {
            return Err(Misfit::Foreign(place, difference));
        }
        let slot = places.get_mut(shard.number.wrapping_sub(1)).ok_or(Misfit::NoShard(place))?;
        if let Some(earlier) = slot.replace(place) {
            return Err(Misfit::Repeated(earlier, place));
        }
    }
    let missing = (1..).zip(&places).filter(|(_, place)| place.is_none());
    let missing = Vec::from_iter(missing.map(|(number, _)| format!("{number}/{}", places.len())));
    let verb = if missing.len() == 1 { "is" } else { "are" };
    let incomplete_reason = format!("{} {verb} missing: {}", count(missing.len(), "shard"), missing.join(", "));

    shards.sort_by_key(|shard| shard.about.shard.map(|shard| shard.number));
    let about = RunInfo {
        shard: None,
        incomplete_reason: Some(incomplete_reason).filter(|_| !missing.is_empty()),
        seconds: shards.iter().map(|shard| shard.about.seconds).fold(0.0, f64::max),
        ..shards[0].about.clone()
    };
    let mut whole = Bundle { about, traces: Vec::new(), gallery: Default::default() };
    for mut shard in shards {
        let moved =
            |shot: Screenshot| Screenshot { at: At { tour: whole.traces.len() + shot.at.tour, ..shot.at }, ..shot };
        whole.gallery.0.extend(shard.gallery.0.into_iter().map(moved));
        whole.traces.append(&mut shard.traces);
    }
    Ok(whole)
}
