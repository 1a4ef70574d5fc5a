//! The services that the private bus starts on demand.

use std::path::Path;
use std::{env, fs, io};

use crate::subject::key_file;

/// A desktop's shared services, which an application must be able to do without. A portal would take the file chooser
/// out of it, and a wallet or a notification would bring windows of its own.
const OF_THE_DESKTOP: [&str; 8] = [
    "org.a11y.",
    "org.freedesktop.",
    "org.gnome.keyring",
    "org.gnome.Shell",
    "org.gtk.vfs.",
    "org.kde.kded",
    "org.kde.kwallet",
    "org.kde.plasma",
];

/// Fills the bus's folder of services with the installed ones that applications bring along.
pub fn offer(folder: &Path) -> io::Result<()> {
    let data_folders = Vec::from_iter(env::split_paths(&env::var_os("XDG_DATA_DIRS").unwrap_or_default()));
    // The first folder's file is written last, so that it counts.
    let listings = data_folders.iter().rev().flat_map(|data| fs::read_dir(data.join("dbus-1/services")));
    for file in listings.flatten().flatten() {
        let text = fs::read_to_string(file.path()).unwrap_or_default();
        if is_offered(&text) {
            fs::write(folder.join(file.file_name()), text)?;
        }
    }
    Ok(())
}

fn is_offered(service: &str) -> bool {
    let entries = key_file::entries(service, "D-BUS Service");
    entries.iter().any(|(key, name)| *key == "Name" && !OF_THE_DESKTOP.iter().any(|start| name.starts_with(start)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn portals_and_wallets_are_not_started() {
        let names = ["org.xfce.Xfconf", "org.freedesktop.portal.Desktop", "org.kde.kwalletd5"];
        let offered = names.map(|name| super::is_offered(&format!("[D-BUS Service]\nName={name}\nExec=/bin/true\n")));
        assert_eq!(offered, [true, false, false]);
    }
}
