//! The real applications, which are downloaded into the cache.

use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;

use crate::lab::{Lab, once, output_of};

/// Debian may keep a jar's resources in a folder beside it, and a mutant is the jar alone.
const GET_A_JAR: &str = "apt-get download -qq $0 && dpkg --extract *.deb . && \
                         if [ -d usr/share/$0/$0 ]; then jar uf $1 -C usr/share/$0 $0; fi";

#[derive(Clone, Copy)]
pub enum Source {
    /// A package and version, and a folder in it.
    Npm(&'static str, &'static str),
    /// A package, and its jar.
    Debian(&'static str, &'static str),
    /// A program that `scripts/setup evaluate` installs.
    Installed(&'static str),
}

#[derive(Clone, Copy)]
pub struct Application {
    pub name: &'static str,
    pub source: Source,
}

pub const TODOMVC: Application = todomvc("examples/vanillajs");
pub const JALIGNER: Application =
    Application { name: "JAligner", source: Source::Debian("jaligner", "usr/share/java/jaligner-1.0.jar") };
pub const TERRAINTOOL: Application =
    Application { name: "TerrainTool", source: Source::Debian("terraintool", "usr/share/terraintool/terraintool.jar") };

pub const fn todomvc(folder: &'static str) -> Application {
    Application { name: "TodoMVC", source: Source::Npm("todomvc@0.1.1", folder) }
}

pub const fn installed(name: &'static str) -> Application {
    Application { name, source: Source::Installed(name) }
}

impl Application {
    /// What `patchwalk check` is given.
    pub fn fetch(self, lab: &Lab) -> PathBuf {
        let (package, part, download) = match self.source {
            Source::Npm(package, folder) => {
                (package, folder, "npm pack --silent $0 && tar xzf *.tgz --strip-components 1")
            }
            Source::Debian(package, jar) => (package, jar, GET_A_JAR),
            Source::Installed(program) => return program.into(),
        };
        // Applications that run side by side may share a package.
        static DOWNLOAD: Mutex<()> = Mutex::new(());
        let _turn = DOWNLOAD.lock().unwrap();
        let unpacked = once(lab.cache.join("packages").join(package), |folder| {
            output_of(Command::new("sh").args(["-c", download, package, part]).current_dir(folder));
        });
        unpacked.join(part)
    }
}
