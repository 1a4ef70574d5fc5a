use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// How much a finding matters. The worse compares as the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Severity {
    /// Moved, renamed or added, and still working.
    Info,
    /// Only the looks differ.
    Visual,
    /// Content, state or effect differs.
    Changed,
    /// A control is missing, disabled or does nothing, or a window doesn't open.
    Broken,
    /// An exit, a hang, an uncaught exception or a new error dialog.
    Crash,
}

impl Severity {
    #[doc(hidden)]
    pub const WORST_FIRST: [Self; 5] = [Self::Crash, Self::Broken, Self::Changed, Self::Visual, Self::Info];
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Severity {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let named =
            Self::WORST_FIRST.into_iter().find(|severity| severity.to_string().eq_ignore_ascii_case(name.trim()));
        named.ok_or_else(|| "choose crash, broken, changed, visual or info".to_owned())
    }
}
