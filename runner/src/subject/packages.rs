//! Debian packages, unpacked rather than installed. Their maintainer scripts run only in a sandbox.

mod scripts;
mod triggers;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;

pub(super) use self::scripts::GENERATED;
use super::conffiles::Conffiles;
use super::dependencies::{self, Relations};
use super::layer::{self, Layer};
use super::progress::Task;
use super::starters::{self, Starters};
use super::{Installed, Program, Release, file_name, list, tool};
use crate::failure::Failure;
use crate::sandbox::{self, Sandbox, Scratch, View};

/// An upgrade may have a hundred packages with scripts, which would bury the verdict.
const MAX_NAMED: usize = 8;

const MAINTAINER_SCRIPTS: [&str; 5] = ["preinst", "postinst", "prerm", "postrm", "triggers"];
const SCHEMAS: &str = "usr/share/glib-2.0/schemas";

pub(super) struct Package {
    pub name: String,
    /// With its architecture, if it can be installed for several at once.
    full_name: String,
    conffiles: Vec<PathBuf>,
    architecture: String,
    pub version: String,
    /// In an upgrade, the version that is installed.
    pub replaces: Option<String>,
    pub(super) starters: Starters,
    scripts: Vec<&'static str>,
    relations: Relations,
}

/// Some packages, as one layer.
pub(super) struct Unpacked {
    pub scratch: Scratch,
    pub root: PathBuf,
    /// It has each package's control files, in a folder with its number.
    control: PathBuf,
    pub packages: Vec<Package>,
    /// What they depend on, and neither they nor the system have.
    lacking: Vec<String>,
    owners: BTreeMap<PathBuf, String>,
}

impl Unpacked {
    /// In an upgrade of what is installed, the configuration files stay that dpkg would keep.
    pub fn new(files: &[PathBuf], is_an_upgrade: bool) -> Result<Self> {
        let conffiles = is_an_upgrade.then(Conffiles::installed).transpose()?;
        let scratch = Scratch::new()?;
        let layer = Layer { root: scratch.path().join("layer") };
        let control = scratch.path().join("control");
        [&layer.root, &control].into_iter().try_for_each(fs::create_dir)?;
        let versions = is_an_upgrade.then(installed_versions).transpose()?.unwrap_or_default();
        let mut packages: Vec<Package> = Vec::new();
        let mut owners = BTreeMap::new();
        for (number, file) in files.iter().enumerate() {
            let unpacked = scratch.path().join(number.to_string());
            let mut package = unpack(file, &unpacked, &control.join(number.to_string()))?;
            package.replaces = versions.get(&package.name).cloned();
            if let Some(twin) = packages.iter().find(|twin| twin.full_name == package.full_name) {
                bail!(Failure::new(
                    format!("one folder holds {} twice: {} and {}", twin.name, twin.version, package.version),
                    "put each version's packages in a folder of their own",
                ));
            }
            for kept in
                package.conffiles.iter().filter(|path| conffiles.as_ref().is_some_and(|all| all.is_the_users(path)))
            {
                layer::leave_out(&unpacked, kept)?;
            }
            for entry in WalkDir::new(&unpacked).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
                owners.insert(entry.path().strip_prefix(&unpacked)?.to_owned(), package.name.clone());
            }
            layer.absorb(&unpacked).with_context(|| format!("cannot arrange the files of {}", file.display()))?;
            packages.push(package);
        }
        // Otherwise the installed version would fill in for a file that this one has dropped.
        let names = Vec::from_iter(packages.iter().map(|package| package.full_name.as_str()));
        for installed in dpkg_query(&["--show", "--showformat=${db-fsys:Files}"], &names)?.lines() {
            let installed = Path::new(installed.trim_start());
            if !conffiles.as_ref().is_some_and(|all| all.has(installed)) {
                layer.hide(installed).with_context(|| format!("cannot hide {}", installed.display()))?;
            }
        }
        let installed = dpkg_query(&["--show", dependencies::OF_THE_INSTALLED], &[])?;
        let lacking = dependencies::lacking(&Vec::from_iter(packages.iter().map(|it| &it.relations)), &installed);
        Ok(Self { scratch, root: layer.root, control, packages, lacking, owners })
    }

    /// The one that has the application in it.
    pub fn main(&self) -> Option<&Package> {
        self.packages.iter().min_by_key(|package| package.starters.rank())
    }

    pub fn label(&self) -> String {
        self.main().map(|main| format!("{} {}", main.name, main.version)).unwrap_or_default()
    }

    pub fn release(&self) -> Release {
        let release = Release::of_packages(&self.root, "", self.main().map_or("", |main| &main.version));
        Release { owners: self.owners.clone(), ..release }
    }

    /// Lays them over the system and runs their scripts. Says where that differs from a real installation.
    pub fn install(&self, view: &mut View) -> Result<Option<String>> {
        Ok(self.remark_on("maintainer scripts failed in the clone", scripts::install(self, view)?))
    }

    /// Says what installing them would have done besides giving their files.
    pub fn remark(&self) -> Option<String> {
        let with_scripts = self.packages.iter().filter(|package| !package.scripts.is_empty());
        let named = with_scripts.map(|package| format!("{} ({})", package.name, package.scripts.join(", ")));
        self.remark_on("maintainer scripts were not run", named.collect())
    }

    fn remark_on(&self, what: &str, mut scripts: Vec<String>) -> Option<String> {
        if scripts.len() > MAX_NAMED {
            let others = scripts.split_off(MAX_NAMED).len();
            scripts.push(format!("and {others} more"));
        }
        let remarks = [(what, &scripts), (dependencies::LACKING, &self.lacking)];
        let remarks = remarks.iter().filter(|(_, items)| !items.is_empty());
        let remarks = Vec::from_iter(remarks.map(|(what, items)| format!("these {what}: {}", items.join("; "))));
        (!remarks.is_empty()).then(|| remarks.join(", and "))
    }
}

pub(super) fn prepare(files: &[PathBuf], run: Option<&str>) -> Result<Installed> {
    let unpacked = Unpacked::new(files, false)?;
    let names = Vec::from_iter(unpacked.packages.iter().map(|package| package.name.as_str()));
    let all = unpacked.packages.iter().map(|package| &package.starters);
    let command = run.map_or_else(|| starters::only_command(all, &names), |run| Ok(run.to_owned()))?;
    let mut view = View::default();
    let remark = unpacked.install(&mut view)?;
    let (label, release) = (unpacked.label(), unpacked.release());
    Ok(Installed { label, program: Program { command, view }, release, remark, unpacked: Some(unpacked.scratch) })
}

/// Adds a layer, with the one thing of dpkg's triggers without which a GTK application does not start.
pub(super) fn lay_over(view: &mut View, layer: &Path) -> Result<()> {
    view.layers.push(layer.to_owned());
    let schemas = layer.join(SCHEMAS);
    if schemas.canonicalize().is_ok_and(|real| layer.canonicalize().is_ok_and(|layer| real.starts_with(layer))) {
        let (mut workshop, compiled) = (View::headless(), Scratch::new()?);
        workshop.layers.clone_from(&view.layers);
        workshop.hand_over(compiled.path(), Path::new("/compiled"));
        let script = format!(
            "for tool in /usr/lib/*/glib-2.0/glib-compile-schemas glib-compile-schemas; do $tool --targetdir /compiled /{SCHEMAS} && break; done"
        );
        Sandbox::run(workshop, &script, Duration::from_secs(60))?;
        for file in list(compiled.path())? {
            fs::rename(&file, schemas.join(file_name(&file)))?;
        }
    }
    Ok(())
}

pub(super) fn name_of(file: &Path) -> Result<String> {
    dpkg_deb(&["--show", "--showformat=${Package}"], file, None)
}

fn unpack(file: &Path, folder: &Path, control: &Path) -> Result<Package> {
    let fields = dpkg_deb(&["--show", "--showformat=${Package} ${Version} ${Architecture} ${Multi-Arch}"], file, None)?;
    let [name, version, architecture, sharing] =
        [0, 1, 2, 3].map(|index| fields.split(' ').nth(index).unwrap_or_default());
    dpkg_deb(&["--extract"], file, Some(folder))?;
    dpkg_deb(&["--control"], file, Some(control))?;
    let scripts = MAINTAINER_SCRIPTS.into_iter().filter(|script| control.join(script).exists()).collect();
    Ok(Package {
        name: name.into(),
        full_name: if sharing == "same" { format!("{name}:{architecture}") } else { name.into() },
        conffiles: fs::read_to_string(control.join("conffiles"))
            .unwrap_or_default()
            .lines()
            .map(PathBuf::from)
            .collect(),
        architecture: architecture.into(),
        version: version.into(),
        replaces: None,
        starters: Starters::of(folder),
        scripts,
        relations: Relations::parse(&dpkg_deb(&["--show", dependencies::OF_A_PACKAGE], file, None)?),
    })
}

pub(super) fn dpkg_deb(options: &[&str], file: &Path, folder: Option<&Path>) -> Result<String> {
    let mut command = tool::command(sandbox::find_dpkg_deb()?);
    let help = "check that it is a whole Debian package, and that TMPDIR has room for its files";
    let failure = Failure::new(format!("dpkg-deb cannot unpack {}", file.display()), help);
    let mut task = Task::begin(format!("unpacking {}", file_name(file)));
    tool::text(command.args(options).arg("--").arg(file).args(folder), &mut task, failure)
}

/// What is not installed is left out of the answer.
pub(super) fn dpkg_query(options: &[&str], subjects: &[&str]) -> Result<String> {
    let mut command = Command::new(sandbox::find_dpkg_deb()?.canonicalize()?.with_file_name("dpkg-query"));
    let result =
        command.env("LC_ALL", "C").args(options).arg("--").args(subjects).output().context("cannot run dpkg-query")?;
    Ok(String::from_utf8_lossy(&result.stdout).into_owned())
}

pub(crate) fn installed_versions() -> Result<BTreeMap<String, String>> {
    let listing = dpkg_query(&["--show", "--showformat=${db:Status-Status} ${Package} ${Version}\n"], &[])?;
    let installed = listing.lines().filter_map(|line| line.strip_prefix("installed ")?.split_once(' '));
    Ok(installed.map(|(name, version)| (name.to_owned(), version.to_owned())).collect())
}
