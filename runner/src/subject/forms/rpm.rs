//! RPM packages, laid over the system as Debian's are. Their scriptlets are not run.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::{PACKAGE, Tool, Unpacking};
use crate::failure::Failure;
use crate::sandbox::{self, Program, Scratch, View};
use crate::subject::layer::Layer;
use crate::subject::packages::lay_over;
use crate::subject::starters::{self, Starters};
use crate::subject::{Installed, Release, file_name, list};

pub(super) const TOOLS: &[Tool] = &[("rpm", "rpm"), ("rpm2archive", "rpm")];
const FIELDS: &str = r"%{NAME}\n%{VERSION}-%{RELEASE}\n%|PREINPROG?{%%pre }|%|POSTINPROG?{%%post }|\n";
/// Where a system that is made of RPMs lists them.
const DATABASE: &str = "/var/lib/rpm";

struct Package {
    name: String,
    version: String,
    scriptlets: String,
    starters: Starters,
}

pub(super) fn prepare(files: &[PathBuf], run: Option<&str>) -> Result<Installed> {
    let scratch = Scratch::new()?;
    let layer = Layer { root: scratch.path().join("layer") };
    fs::create_dir(&layer.root)?;
    let mut packages: Vec<Package> = Vec::new();
    for file in files {
        let package = unpack(file, &layer)?;
        let twice = Failure::new(
            format!("one folder holds {} twice", package.name),
            "put each version's packages in a folder of their own",
        );
        ensure!(packages.iter().all(|other| other.name != package.name), twice);
        packages.push(package);
    }
    let names = Vec::from_iter(packages.iter().map(|package| package.name.as_str()));
    // Otherwise the installed version would fill in for a file that this one has dropped.
    for installed in installed_files(&names)?.lines() {
        layer.hide(Path::new(installed)).with_context(|| format!("cannot hide {installed}"))?;
    }
    let command = match run {
        Some(run) => run.to_owned(),
        None => starters::only_command(packages.iter().map(|package| &package.starters), &names)?,
    };
    let mut view = View::default();
    lay_over(&mut view, &layer.root)?;

    let main = packages.iter().min_by_key(|package| package.starters.rank()).context("there is no package")?;
    let with_scriptlets = packages.iter().filter(|package| !package.scriptlets.is_empty());
    let named = Vec::from_iter(with_scriptlets.map(|package| format!("{} ({})", package.name, package.scriptlets)));
    Ok(Installed {
        label: format!("{} {}", main.name, main.version),
        program: Program { command, view },
        release: Release::of_packages(&layer.root, "", &main.version),
        remark: (!named.is_empty()).then(|| format!("these scriptlets were not run: {}", named.join("; "))),
        unpacked: Some(scratch),
    })
}

fn unpack(file: &Path, layer: &Layer) -> Result<Package> {
    let script = format!(
        "rpm --checksig --nosignature {PACKAGE}
        rpm --query --nosignature --queryformat '{FIELDS}' --package {PACKAGE} >fields
        rpm2archive - <{PACKAGE} >files.tgz
        mkdir files
        tar --extract --no-same-owner --file files.tgz --directory files"
    );
    let scratch = Unpacking { form: "RPM", name: file_name(file), package: file, tools: TOOLS }.unpack(&script)?;
    let (files, fields) = (scratch.path().join("files"), fs::read_to_string(scratch.path().join("fields"))?);
    let [name, version, scriptlets] = [0, 1, 2].map(|line| fields.lines().nth(line).unwrap_or_default().trim().into());
    let starters = Starters::of(&files);
    layer.absorb(&files).with_context(|| format!("cannot arrange the files of {}", file.display()))?;
    Ok(Package { name, version, scriptlets, starters })
}

fn installed_files(names: &[&str]) -> Result<String> {
    // On any other system, rpm would make itself a database in the user's home.
    if list(Path::new(DATABASE)).unwrap_or_default().is_empty() {
        return Ok(String::new());
    }
    let mut rpm = Command::new(sandbox::find("rpm", "rpm")?);
    let result = rpm.args(["--dbpath", DATABASE, "--query", "--list", "--"]).args(names).output();
    Ok(String::from_utf8_lossy(&result.context("cannot run rpm")?.stdout).into_owned())
}
