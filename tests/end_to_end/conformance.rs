//! The same scenarios and assertions for every driver. Each application of `tests/apps` that is used here has a twin
//! in `tests/pages`, and one for GTK 3 in `tests/native`.

/// Makes a test of each scenario for each driver, such as `hang::swing` and `hang::web`.
macro_rules! on_every_driver {
    ($($scenario:ident,)*) => {$(
        mod $scenario {
            #[test]
            fn swing() {
                super::$scenario(super::Toolkit::Swing);
            }

            #[test]
            fn gtk() {
                super::$scenario(super::Toolkit::Gtk);
            }

            #[test]
            fn web() {
                super::$scenario(super::Toolkit::Web);
            }
        }
    )*};
}

pub mod controls;
mod crashes;
mod faults;
mod gestures;
mod hard_cases;
mod looks;
mod stopping;

use crate::support::{BY_EVENT, ONCE, Outcome, Stage};

#[derive(Clone, Copy, PartialEq)]
enum Toolkit {
    Swing,
    Gtk,
    Web,
}

impl Toolkit {
    fn stage(self, app: &str, patch: &str) -> Stage {
        match self {
            Self::Swing => Stage::with_jars(app, patch),
            Self::Gtk => Stage::with_scripts(app, patch),
            Self::Web => Stage::with_pages(app, patch),
        }
    }

    fn check(self, app: &str, patch: &str) -> Outcome {
        self.stage(app, patch).check(BY_EVENT)
    }

    fn explore(self, app: &str, patch: &str) -> Outcome {
        self.stage(app, patch).check(ONCE)
    }

    /// For what each platform has its own words for.
    fn either<T>(self, desktop: T, web: T) -> T {
        match self {
            Self::Swing | Self::Gtk => desktop,
            Self::Web => web,
        }
    }
}
