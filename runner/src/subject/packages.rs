//! Debian packages, unpacked rather than installed. Their maintainer scripts are not run.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use super::layer::Layer;
use super::{Installed, Program, Release, desktop_entry, file_name, has_extension, list};
use crate::failure::Failure;
use crate::sandbox::{self, Scratch, View};

struct Package {
    name: String,
    version: String,
    /// The commands of its desktop entries.
    entries: Vec<String>,
    programs: Vec<String>,
}

pub(super) fn prepare(files: &[PathBuf], run: Option<&str>) -> Result<Installed> {
    let scratch = Scratch::new()?;
    let layer = Layer { root: scratch.path().join("layer") };
    fs::create_dir(&layer.root)?;
    let mut packages: Vec<Package> = Vec::new();
    for (number, file) in files.iter().enumerate() {
        let unpacked = scratch.path().join(number.to_string());
        let package = unpack(file, &unpacked)?;
        if let Some(twin) = packages.iter().find(|twin| twin.name == package.name) {
            bail!(Failure::new(
                format!("one folder holds {} twice: {} and {}", twin.name, twin.version, package.version),
                "put each version's packages in a folder of their own",
            ));
        }
        layer.absorb(&unpacked).with_context(|| format!("cannot arrange the files of {}", file.display()))?;
        packages.push(package);
    }
    // Otherwise the installed version would fill in for a file that this one has dropped.
    for installed in installed_files(&packages)?.lines() {
        layer.hide(Path::new(installed.trim_start())).with_context(|| format!("cannot hide{installed}"))?;
    }

    let command = run.map_or_else(|| only_command(&packages), |run| Ok(run.to_owned()))?;
    let main = packages.iter().min_by_key(|package| (package.entries.is_empty(), package.programs.is_empty()));
    let label = main.map(|main| format!("{} {}", main.name, main.version)).unwrap_or_default();
    let release = Release::of_packages(&layer.root, main.map_or("", |main| &main.version));
    let mut view = View::default();
    view.layer = Some(layer.root);
    Ok(Installed { label, program: Program { command, view }, release, unpacked: Some(scratch) })
}

fn unpack(file: &Path, folder: &Path) -> Result<Package> {
    let fields = dpkg_deb(&["--show", "--showformat=${Package} ${Version}"], file, None)?;
    let (name, version) = fields.split_once(' ').context("dpkg-deb named no version")?;
    dpkg_deb(&["--extract"], file, Some(folder))?;

    let inside =
        |places: &'static [&str]| places.iter().flat_map(|place| list(&folder.join(place)).unwrap_or_default());
    let entries = inside(&["usr/share/applications", "usr/local/share/applications"])
        .filter(|entry| has_extension(entry, "desktop"))
        .filter_map(|entry| fs::read(follow_inside(folder, entry)).ok())
        .filter_map(|bytes| desktop_entry::command(&String::from_utf8_lossy(&bytes)));
    let programs = inside(&["usr/bin", "usr/games", "usr/local/bin", "bin"])
        .filter(|program| !program.is_dir())
        .filter_map(|program| Some(shlex::try_quote(&file_name(&program)).ok()?.into_owned()));
    Ok(Package { name: name.into(), version: version.into(), entries: entries.collect(), programs: programs.collect() })
}

/// A package's absolute link means a file of the package, not of this machine.
fn follow_inside(root: &Path, path: PathBuf) -> PathBuf {
    let target = fs::read_link(&path).ok().and_then(|target| Some(root.join(target.strip_prefix("/").ok()?)));
    target.unwrap_or(path)
}

fn dpkg_deb(options: &[&str], file: &Path, folder: Option<&Path>) -> Result<String> {
    let mut command = Command::new(sandbox::find_dpkg_deb()?);
    let result = command.args(options).arg("--").arg(file).args(folder).output().context("cannot run dpkg-deb")?;
    if !result.status.success() {
        let help = "check that it is a whole Debian package, and that TMPDIR has room for its files";
        let failure = Failure::new(format!("dpkg-deb cannot unpack {}", file.display()), help);
        bail!(failure.with_output(&String::from_utf8_lossy(&result.stderr)));
    }
    Ok(String::from_utf8_lossy(&result.stdout).into_owned())
}

/// One path on each line, for those of the packages that are installed.
fn installed_files(packages: &[Package]) -> Result<String> {
    let result = Command::new(sandbox::find_dpkg_deb()?.canonicalize()?.with_file_name("dpkg-query"))
        .args(["--show", "--showformat=${db-fsys:Files}", "--"])
        .args(packages.iter().map(|package| &package.name))
        .output()
        .context("cannot run dpkg-query")?;
    Ok(String::from_utf8_lossy(&result.stdout).into_owned())
}

fn only_command(packages: &[Package]) -> Result<String> {
    let entries: BTreeSet<_> = packages.iter().flat_map(|package| &package.entries).map(String::as_str).collect();
    let programs: BTreeSet<_> = packages.iter().flat_map(|package| &package.programs).map(String::as_str).collect();
    let names = packages.iter().map(|package| package.name.as_str()).collect::<Vec<_>>().join(", ");
    match Vec::from_iter(if entries.is_empty() { programs } else { entries }).as_slice() {
        [only] => Ok((*only).to_owned()),
        [] => bail!(Failure::new(
            format!("there is no desktop entry and no program in {names}"),
            "say what to start with --run 'COMMAND', or give a folder with all of the application's packages",
        )),
        candidates => bail!(Failure::new(
            format!("there is more than one thing to start in {names}: {}", candidates.join(", ")),
            format!("choose one, as in --run {}", shlex::try_quote(candidates[0])?),
        )),
    }
}
