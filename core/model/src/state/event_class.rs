/// The second paper's classes. An event that behaves in several ways takes the last one listed that it showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum EventClass {
    SystemInteraction,
    /// Makes other events available without opening a window: a menu, a tab, a tree that swaps a panel.
    MenuOpen,
    Termination,
    UnrestrictedFocus,
    RestrictedFocus,
}

impl EventClass {
    pub const ALL: [Self; 5] =
        [Self::MenuOpen, Self::RestrictedFocus, Self::UnrestrictedFocus, Self::Termination, Self::SystemInteraction];

    /// The papers' name.
    pub fn name(self) -> &'static str {
        match self {
            Self::SystemInteraction => "system-interaction",
            Self::MenuOpen => "menu-open",
            Self::Termination => "termination",
            Self::UnrestrictedFocus => "unrestricted-focus",
            Self::RestrictedFocus => "restricted-focus",
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::SystemInteraction => "does something",
            Self::MenuOpen => "opens a menu or page",
            Self::Termination => "closes a window",
            Self::UnrestrictedFocus => "opens a window",
            Self::RestrictedFocus => "opens a modal dialog",
        }
    }
}
