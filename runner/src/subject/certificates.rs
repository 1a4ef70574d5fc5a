//! Private certificate authorities. Chromium takes them only from a database in its home.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::progress::Task;
use super::tool;
use crate::failure::Failure;
use crate::files::bytes_of;
use crate::sandbox::{self, Scratch};

const BEGINNING: &str = "-----BEGIN CERTIFICATE-----";
/// In MiB.
const LARGEST_FILE: u64 = 16;

pub(crate) fn find_certutil() -> Result<PathBuf> {
    sandbox::find("certutil", "libnss3-tools")
}

/// A home whose browser trusts the certificates in these files, too.
pub(super) fn home_that_trusts(files: &[PathBuf]) -> Result<Scratch> {
    let (certutil, home, single) = (find_certutil()?, Scratch::new()?, Scratch::new()?);
    let (database, single) = (home.path().join(".pki/nssdb"), single.path().join("certificate"));
    fs::create_dir_all(&database)?;
    let mut task = Task::begin("reading certificates");
    let mut run = |file: &Path, arguments: &[&str]| {
        let mut command = tool::command(&certutil);
        tool::output(command.args(["-d", "sql:."]).args(arguments).current_dir(&database), &mut task, unreadable(file))
    };
    run(&database, &["-N", "--empty-password"])?;
    for (number, file) in files.iter().enumerate() {
        let bytes = bytes_of(file, LARGEST_FILE).map_err(|error| unreadable(file).with_output(&error.to_string()))?;
        let text = String::from_utf8_lossy(&bytes);
        ensure!(text.contains(BEGINNING), unreadable(file));
        // certutil reads only the first of a file.
        for (place, certificate) in text.split(BEGINNING).skip(1).enumerate() {
            fs::write(&single, format!("{BEGINNING}{certificate}"))?;
            run(
                file,
                &["-A", "-a", "-t", "CP,,", "-n", &format!("{number}.{place}"), "-i", &single.to_string_lossy()],
            )?;
        }
    }
    Ok(home)
}

fn unreadable(file: &Path) -> Failure {
    let help = "give a PEM file; `openssl x509 -inform der -in FILE` makes one";
    Failure::new(format!("cannot read a certificate from {}", file.display()), help)
}
