//! The reasons why a run cannot vouch for everything.

mod access;
mod before_health;
mod omissions;

use std::collections::{BTreeMap, BTreeSet};

use crate::evidence::Evidence;
use crate::graph::Event;
use crate::patch::PatchCoverage;
use crate::remaining::{self, Remainder};
use crate::state::Node;
use crate::trace::Act;

/// Each keeps a run from being clean. The texts are the application's own, or the names of its requests.
pub enum Gap<'a> {
    Remaining(Remainder<'a>),
    NeverStarted,
    NothingCompared,
    OnlyAnError {
        message: String,
    },
    /// BEFORE fails on most of the events that were tried.
    MostlyFails {
        failed: Vec<&'a Event>,
        tried: usize,
    },
    PartlyRead {
        window: &'a Node,
    },
    /// It has no widgets to read.
    ScreenOnly {
        window: &'a Node,
    },
    Unanswered(BTreeSet<&'a str>),
    /// A page asks for a sign-in, at the start or after an act, though the user has given a session.
    LostSession {
        control: String,
        after: Option<&'a Act>,
    },
    /// Requests that were turned down for want of a session, each with its status.
    Refused(BTreeMap<&'a str, u16>),
    SignInElsewhere(&'a Event),
    LoginWall {
        window: String,
    },
    /// Requests that were kept from a real host, and that the application may need.
    Awaited(BTreeSet<&'a str>),
    OwnScriptFailed(BTreeSet<&'a str>),
    Skipped(BTreeSet<&'a str>),
    /// Every item was asked for, but a driver reads only the first of a very long list.
    UnreadItems {
        list: &'a Node,
        read: usize,
    },
    /// The cause with this index is a failure of AFTER alone that did not recur.
    StrayFailure {
        cause: usize,
    },
    /// Less of the patch ran than this many percent, which the user has asked for.
    TooLittleOfThePatch(u8),
    CutShort,
    /// So many causes could fail the run, and are neither confirmed nor ruled out.
    Unconfirmed(usize),
}

/// Those that do not depend on the causes.
pub(super) fn find(evidence: &Evidence, has_avoided: bool) -> Vec<Gap<'_>> {
    let remaining = remaining::remainders(evidence).into_iter().map(Gap::Remaining);
    let unmet = evidence.settings.required_patch.filter(|percent| !PatchCoverage::of(evidence).reaches(*percent));
    let gaps = remaining.chain(before_health::gaps(evidence)).chain(omissions::gaps(evidence, has_avoided));
    gaps.chain(unmet.map(Gap::TooLittleOfThePatch)).collect()
}
