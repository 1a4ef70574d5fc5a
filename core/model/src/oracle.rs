//! Oracles decide what counts as a difference: which widgets, at which moments, in which properties.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::state::{EventClass, Prop};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Widget,
    ActiveWindow,
    VisibleWindows,
    AllWindows,
}

impl Scope {
    pub const ALL: [Self; 4] = [Self::Widget, Self::ActiveWindow, Self::VisibleWindows, Self::AllWindows];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Moment {
    EachStep,
    LastStep,
    /// After restricted-focus and termination events, and after the last.
    Strategic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Properties {
    /// What a person reads or uses.
    Meaningful,
    /// All but geometry.
    Stable,
    All,
    /// All, with the noise left in.
    Raw,
}

/// A rule for what counts as a difference: the default one, or one of the papers', parsed from its name, such
/// as `SP-LW`, in any letter case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Oracle(usize);

const ORACLES: [(&str, Scope, Moment, Properties); 16] = [
    ("default", Scope::AllWindows, Moment::EachStep, Properties::Meaningful),
    ("L1", Scope::Widget, Moment::EachStep, Properties::All),
    ("L2", Scope::ActiveWindow, Moment::EachStep, Properties::All),
    ("L3", Scope::AllWindows, Moment::EachStep, Properties::All),
    ("L4", Scope::Widget, Moment::LastStep, Properties::All),
    ("L5", Scope::ActiveWindow, Moment::LastStep, Properties::All),
    ("L6", Scope::AllWindows, Moment::LastStep, Properties::All),
    ("SP-ALW", Scope::ActiveWindow, Moment::LastStep, Properties::Stable),
    ("SP-LW", Scope::AllWindows, Moment::LastStep, Properties::Stable),
    ("SP-AW", Scope::AllWindows, Moment::EachStep, Properties::Stable),
    ("AP-ALW", Scope::ActiveWindow, Moment::LastStep, Properties::Raw),
    ("AP-LW", Scope::AllWindows, Moment::LastStep, Properties::Raw),
    ("AP-AW", Scope::AllWindows, Moment::EachStep, Properties::Raw),
    ("O_all", Scope::VisibleWindows, Moment::EachStep, Properties::All),
    ("O_last", Scope::VisibleWindows, Moment::LastStep, Properties::All),
    ("O_new", Scope::VisibleWindows, Moment::Strategic, Properties::All),
];

impl Oracle {
    #[doc(hidden)]
    pub fn all() -> impl Iterator<Item = Self> {
        (0..ORACLES.len()).map(Self)
    }

    #[doc(hidden)]
    pub fn scope(self) -> Scope {
        ORACLES[self.0].1
    }

    #[doc(hidden)]
    pub fn checks_each_step(self) -> bool {
        ORACLES[self.0].2 == Moment::EachStep
    }

    #[doc(hidden)]
    pub fn checks(self, ends_test: bool, class: Option<EventClass>) -> bool {
        match ORACLES[self.0].2 {
            Moment::EachStep => true,
            Moment::LastStep => ends_test,
            Moment::Strategic => {
                ends_test || matches!(class, Some(EventClass::RestrictedFocus | EventClass::Termination))
            }
        }
    }

    #[doc(hidden)]
    pub fn removes_noise(self) -> bool {
        ORACLES[self.0].3 != Properties::Raw
    }

    /// Whether it sees pictures, and what is cut off, squeezed or shifted.
    #[doc(hidden)]
    pub fn judges_rendering(self) -> bool {
        ORACLES[self.0].3 == Properties::Meaningful
    }

    #[doc(hidden)]
    pub fn compares(self, prop: Prop) -> bool {
        let properties = ORACLES[self.0].3;
        match prop {
            // These describe the driver's bookkeeping, or repeat another widget.
            Prop::Origin | Prop::Label | Prop::Blocked | Prop::Active | Prop::Visible | Prop::Foreign => false,
            Prop::Heading | Prop::Repeated | Prop::Sample | Prop::Skipped | Prop::Urgent | Prop::RealInput => false,
            Prop::Spare | Prop::ScreenOnly | Prop::Form => false,
            Prop::Focused | Prop::TabStop => self.judges_rendering(),
            // A link is judged by following it, since the names of files change with every build.
            Prop::Target => false,
            Prop::Id | Prop::Class | Prop::Index => properties != Properties::Meaningful,
            _ if prop.is_rendering() => self.judges_rendering(),
            _ if prop.is_geometry() => matches!(properties, Properties::All | Properties::Raw),
            _ => true,
        }
    }
}

/// The name given for an oracle is not one of them.
#[derive(Debug, thiserror::Error)]
#[error("there is no such oracle; choose one of {}", ORACLES.map(|oracle| oracle.0).join(", "))]
#[non_exhaustive]
pub struct UnknownOracle;

impl FromStr for Oracle {
    type Err = UnknownOracle;

    fn from_str(name: &str) -> Result<Self, UnknownOracle> {
        let bare = |name: &str| name.trim().to_lowercase().replace(['-', '_'], "");
        ORACLES.iter().position(|oracle| bare(oracle.0) == bare(name)).map(Self).ok_or(UnknownOracle)
    }
}

impl fmt::Display for Oracle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(ORACLES[self.0].0)
    }
}

impl TryFrom<String> for Oracle {
    type Error = UnknownOracle;

    fn try_from(name: String) -> Result<Self, UnknownOracle> {
        name.parse()
    }
}

impl From<Oracle> for String {
    fn from(oracle: Oracle) -> Self {
        oracle.to_string()
    }
}
