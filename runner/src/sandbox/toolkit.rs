//! Tells from a sandbox's processes what its application is built on.

use super::chromium;

const NATIVE_LIBRARIES: [&str; 5] =
    ["/libgtk-x11-2.0.so", "/libgtk-3.so", "/libgtk-4.so", "/libQt5Gui.so", "/libQt6Gui.so"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Toolkit {
    /// A program is taken for Java until it shows itself to be something else.
    #[default]
    Java,
    /// GTK, Qt, or anything else that shows a window.
    Native,
    Chromium,
}

impl Toolkit {
    /// `libraries` has the memory maps of all the processes.
    pub(super) fn of(mut command_lines: impl Iterator<Item = String>, libraries: &str) -> Option<Self> {
        // Java may use GTK for its looks, and either may embed a browser. SWT has only GTK's widgets.
        if libraries.contains("/libjvm.so") {
            Some(if libraries.contains("/libswt-pi") { Self::Native } else { Self::Java })
        } else if command_lines.any(|line| chromium::is_child_process(&line)) && !libraries.contains("WebEngineCore.so")
        {
            Some(Self::Chromium)
        } else {
            NATIVE_LIBRARIES.iter().any(|name| libraries.contains(name)).then_some(Self::Native)
        }
    }
}
