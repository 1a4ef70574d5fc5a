//! Lays out the GTK and Qt applications of `tests/native`, and builds packages.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use super::{Stage, UNPATCHED, apps, output_of, tool};

const NATIVE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/native");
/// Debian's own Python has the toolkits.
pub const PYTHON: &str = "/usr/bin/python3 main.py";

impl Stage {
    /// With the folders `before` and `after`.
    pub fn with_scripts(app: &str, patch: &str) -> Self {
        Self::with_scripts_run_by(PYTHON, app, patch)
    }

    pub fn with_scripts_run_by(command: &str, app: &str, patch: &str) -> Self {
        let stage = Self::new();
        stage.native("before", app, UNPATCHED);
        stage.native("after", app, patch);
        stage.comparing(&["before", "after", "--run", command])
    }

    pub fn native(&self, folder: &str, app: &str, patch: &str) {
        for file in apps::files(&Path::new(NATIVE).join("shared")) {
            self.write(Path::new(folder).join(file.file_name().unwrap()), fs::read(&file).unwrap());
        }
        self.write(format!("{folder}/main.py"), fs::read(format!("{NATIVE}/{app}.py")).unwrap());
        self.write(format!("{folder}/patch.txt"), format!("{patch}\n"));
    }

    /// Packs a folder as `FOLDER.deb`. `fields` are its name and version, and any more.
    pub fn package(&self, folder: &str, fields: &str) -> String {
        self.write(format!("{folder}/DEBIAN/control"), control(fields));
        // dpkg-deb insists on this, whatever the umask is.
        fs::set_permissions(self.path(folder).join("DEBIAN"), fs::Permissions::from_mode(0o755)).unwrap();
        output_of(
            Command::new(tool("dpkg-deb")).args(["--root-owner-group", "--build", folder]).current_dir(self.path("")),
        );
        format!("{folder}.deb")
    }
}

pub fn control(fields: &str) -> String {
    let architecture = if fields.contains("Architecture:") { "" } else { "Architecture: all\n" };
    format!("{fields}\n{architecture}Maintainer: Nobody\nDescription: counts\n")
}
