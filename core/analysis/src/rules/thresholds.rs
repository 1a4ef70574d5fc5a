//! Every number that a verdict depends on, by the rule that it belongs to.

pub mod noise {
    /// Two values of a word may be the two outcomes of a race; this many make it arbitrary.
    pub const ARBITRARY: usize = 3;
    pub const VALUES_KEPT: usize = 8;
    /// A picture that has varied in this many new places has something that moves about in it.
    pub const SPREADS_OF_MOTION: usize = 3;
    /// A duration, a size or a cache-busting value that has varied this often is noise wherever it stands.
    pub const SAMPLES_OF_A_MEASURE: usize = 2;
}

pub mod layout {
    /// A move of fewer pixels than this is a matter of margins.
    pub const LEAST_SHIFT: u32 = 16;
    /// Anything narrower was never meant to be read or used.
    pub const LEAST_SIZE: i32 = 24;
    /// A picture that is narrower or lower than this is an icon.
    pub const LEAST_PICTURE: i32 = 49;
}

/// Colours are out of 255, and lengths in pixels.
pub mod screen {
    /// A pixel that is off by less looks the same.
    pub const NOTICEABLE: f32 = 14.0;
    /// Shades that are closer than this are a matter of style, and cannot carry a text.
    pub const LEGIBLE: f32 = 48.0;
    /// A border, a rule or a focus ring is at most so thick, and at least so long.
    pub const LINE: (usize, usize) = (4, 20);
    /// A widget's focus ring, shadow or badge reaches this far into the panel around it.
    pub const AURA: usize = 8;
    /// Rounding changes a box this far from its corner.
    pub const CORNER: usize = 10;
    pub const LARGEST_ICON: usize = 26;
    /// Fewer pixels than this make no sign: in a text, and elsewhere.
    pub const LEAST_INK: (usize, usize) = (8, 28);
}

pub mod grouping {
    /// So many like neighbours that all differ from the start have been restyled together.
    pub const PARTS_OF_A_BAR: usize = 3;
    /// A screen is redesigned once most of its controls, and at least so many, are gone, and half as many are new.
    pub const LOST_IN_A_REDESIGN: usize = 8;
    /// A text of more words than this is a page of prose, which is mostly rewritten on purpose.
    pub const WORDS_OF_PROSE: usize = 60;
}

pub mod confirmation {
    pub const LAUNCHES_IF_STRUCTURAL: usize = 3;
    pub const LAUNCHES_IF_STEADY: usize = 4;
    pub const LAUNCHES_IF_ON_THE_SCREEN: usize = 5;
    /// A difference of the screens that has stayed away this often comes of the moment at which they were taken.
    pub const MISSES_ON_THE_SCREEN: usize = 2;
    pub const OCCURRENCES_IF_INTERMITTENT: usize = 8;
    pub const OCCURRENCES_IF_RARE: usize = 4;
    pub const MAX_TRIES: usize = 24;
    /// Scripts up to this length are cheap, and get more chances to show a rare fault again.
    pub const SHORT_SCRIPT: usize = 12;
    /// One fluke must not speak for a mismatch that another event brings about every time.
    pub const TRIGGERS_TRIED: usize = 2;
    /// An exception or a hang that shows in this many launches is no accident, even if it does not always recur.
    pub const LAUNCHES_BEYOND_CHANCE: usize = 4;
}

pub mod consequences {
    pub const SHORT_SCRIPT: usize = 4;
    pub const CUTS: usize = 3;
}

pub mod theme {
    /// Fewer widgets than this may have changed each for its own reason.
    pub const LEAST_WIDGETS: usize = 4;
}

pub mod renaming {
    /// A renamed control may open a dialog that has a fault or two of its own.
    pub const FAULTS_IN_THE_SAME_DIALOG: usize = 2;
}

pub mod access {
    pub const TRIES_AT_A_LOGIN: usize = 200;
    /// A first window with a password field and more fields than this is not only a login.
    pub const FIELDS_OF_A_LOGIN: usize = 3;
    /// A page that only leads to a sign-in still has a few controls, such as for its language, help and cookies.
    pub const CONTROLS_OF_A_SIGN_IN: usize = 5;
}
