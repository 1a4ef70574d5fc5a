//! The named rules that grade, confirm and group mismatches, and the numbers that they go by.
//!
//! Each leaves its name in what it has decided, for `patchwalk explain`.

mod error_dialog;
mod grade;
pub(crate) mod signs;
pub(crate) mod thresholds;

pub use error_dialog::DialogFacts;
pub use grade::Grade;

/// Why a mismatch counts as confirmed, or does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    /// It has followed its event every time, whatever came before.
    Steady,
    /// It has recurred often enough after the very same steps.
    Recurring,
    /// AFTER's own way to do the job has been seen to work.
    SecondStep,
    /// The two values are the versions of the subjects, which no chance would bring up.
    OwnVersions,
    TooFewTries,
    DidNotRecur,
    /// Only a running BEFORE could show that the update is to blame.
    BeyondTheBaseline,
}

/// Why two mismatches have one cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tie {
    SameChange,
    SameWidget,
    Neighbours,
    SameException,
    SameCommand,
    SameEvent,
    /// One of them is a crash, a lost window or the like, which explains all else that the event did.
    Upheaval,
    GrewOutOf,
    AfterAFailure,
    SameState,
    TypedText,
    MovedTogether,
    SecondStep,
    Theme,
    Version,
    SameBar,
    SameCollection,
    Redesign,
    SameScreen,
}
