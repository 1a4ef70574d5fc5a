//! The Java that the user has chosen.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::failure::Failure;
use crate::sandbox::{self, View};

pub(crate) const INSTALL: &str = "install a Java with AWT: sudo apt install default-jre";

pub(crate) struct Java {
    /// With links resolved, so that it lies in its home's `bin`.
    pub program: PathBuf,
    from_java_home: bool,
}

/// Looks in `JAVA_HOME`, and on `PATH` if that is not set.
pub(crate) fn find() -> Result<Java> {
    if let Some(home) = env::var_os("JAVA_HOME").filter(|home| !home.is_empty()) {
        let Ok(program) = which::which(Path::new(&home).join("bin/java")) else {
            bail!(Failure::new(
                format!("JAVA_HOME is {}, which has no bin/java", home.display()),
                "point JAVA_HOME at a Java installation, or unset it to use the java on PATH",
            ));
        };
        return Ok(Java { program: program.canonicalize()?, from_java_home: true });
    }
    let program =
        which::which("java").map_err(|_| Failure::new("java is not on PATH and JAVA_HOME is not set", INSTALL))?;
    Ok(Java { program: program.canonicalize()?, from_java_home: false })
}

impl Java {
    pub fn home(&self) -> &Path {
        self.program.ancestors().nth(2).unwrap_or(&self.program)
    }

    /// Makes this the sandbox's `java`.
    pub fn show(&self, view: &mut View) {
        if !sandbox::is_system(&self.program) {
            view.show_tool(&self.program);
        }
        view.search_path.extend(self.program.parent().map(Path::to_owned));
        if self.from_java_home {
            view.environment.insert("JAVA_HOME", self.home().into());
        }
    }
}
