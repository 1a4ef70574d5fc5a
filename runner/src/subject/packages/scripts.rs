//! Runs packages' maintainer scripts, and the triggers that they set off, in a sandbox. What they change becomes layers.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use tracing::debug;

use super::triggers::Triggers;
use super::{Package, Unpacked, lay_over};
use crate::cancel::cancelled;
use crate::sandbox::View;
use crate::subject::layer::Layer;
use crate::subject::open_system::OpenSystem;
use crate::subject::progress::Task;
use crate::subject::{dependencies, file_name, has_extension, list, tool};

/// The name of a layer that scripts have made. Its files may differ from one time to the next.
pub(in crate::subject) const GENERATED: &str = "made-by-maintainer-scripts";
const PRELUDE: &str = include_str!("scripts.sh");
const TIME_LIMIT: Duration = Duration::from_secs(600);
const FIRST_PERSON: u32 = 1000;
/// What scripts look up besides dpkg's database. All may read these.
const RECORDS: [&str; 4] =
    ["var/cache/debconf/config.dat", "var/cache/debconf/templates.dat", "var/lib/ucf/hashfile", "var/lib/ucf/registry"];

struct Call {
    package: String,
    /// `preinst`, `postinst` or `triggers`.
    kind: &'static str,
    architecture: String,
    /// The script, as the sandbox sees it, and its arguments or its interests.
    words: Vec<String>,
}

/// Lays the packages over a view, between the work of their scripts. Names the scripts that failed.
pub(super) fn install(unpacked: &Unpacked, view: &mut View) -> Result<Vec<String>> {
    let order = dependencies::order(&Vec::from_iter(unpacked.packages.iter().map(|package| &package.relations)));
    let own = |kind| {
        let packages = order.iter().map(|number| (*number, &unpacked.packages[*number]));
        Vec::from_iter(packages.filter(|(_, it)| it.scripts.contains(&kind)).map(|(number, it)| call(number, it, kind)))
    };
    let (before, mut after) = (own("preinst"), own("postinst"));
    let (triggers, activated) = triggers(unpacked);
    if !after.is_empty() || triggers.iter().any(|call| call.words[1..].iter().any(|name| activated.contains(name))) {
        after.extend(triggers);
    }
    if before.is_empty() && after.is_empty() {
        return lay_over(view, &unpacked.root).map(|()| Vec::new());
    }
    let stage = Stage { system: OpenSystem::new()?, unpacked, activated };
    let mut failed = stage.run("before", &before, view)?;
    lay_over(view, &unpacked.root)?;
    failed.extend(stage.run("after", &after, view)?);
    Ok(failed)
}

fn call(number: usize, package: &Package, kind: &'static str) -> Call {
    let arguments: &[&str] = match (kind, &package.replaces) {
        ("preinst", Some(old)) => &["upgrade", old, &package.version],
        ("preinst", None) => &["install"],
        (_, old) => &["configure", old.as_deref().unwrap_or_default()],
    };
    let script = format!("/packages/{number}/{kind}");
    let words = [script].into_iter().chain(arguments.iter().map(|word| (*word).to_owned())).collect();
    Call { package: package.name.clone(), kind, architecture: package.architecture.clone(), words }
}

/// A call for each package that has an interest, and the triggers that unpacking sets off.
fn triggers(unpacked: &Unpacked) -> (Vec<Call>, BTreeSet<String>) {
    let read = |file: &Path| Triggers::parse(&fs::read_to_string(file).unwrap_or_default());
    let (mut calls, mut activated) = (Vec::new(), BTreeSet::new());
    let mut add = |package: &str, architecture: &str, script: String, interests: Vec<String>| {
        let (package, architecture) = (package.to_owned(), architecture.to_owned());
        let call = Call { package, kind: "triggers", architecture, words: [vec![script], interests].concat() };
        calls.extend((call.words.len() > 1).then_some(call));
    };
    for (number, package) in unpacked.packages.iter().enumerate() {
        let own = read(&unpacked.control.join(number.to_string()).join("triggers"));
        activated.extend(own.activations);
        if package.scripts.contains(&"postinst") {
            add(&package.name, &package.architecture, format!("/packages/{number}/postinst"), own.interests);
        }
    }
    for file in list(&database().join("info")).unwrap_or_default().iter().filter(|file| has_extension(file, "triggers"))
    {
        let (script, stem) = (file.with_extension("postinst"), file_name(&file.with_extension("")));
        if script.exists() && unpacked.packages.iter().all(|package| package.full_name != stem) {
            let (name, architecture) = stem.split_once(':').unwrap_or((&stem, "all"));
            add(name, architecture, format!("/var/lib/dpkg/info/{}", file_name(&script)), read(file).interests);
        }
    }
    let is_unpacked = |name: &&String| {
        let places = name.strip_prefix('/').into_iter().flat_map(|path| [path.into(), Path::new("usr").join(path)]);
        places.into_iter().any(|path: PathBuf| unpacked.root.join(path).symlink_metadata().is_ok())
    };
    activated.extend(calls.iter().flat_map(|call| &call.words[1..]).filter(is_unpacked).cloned());
    (calls, activated)
}

fn database() -> PathBuf {
    env::var_os("DPKG_ADMINDIR").map_or_else(|| "/var/lib/dpkg".into(), PathBuf::from)
}

/// The accounts that are no person's, each with these `fields` after its name.
fn system_accounts(file: &str, fields: &str) -> Result<String> {
    let account = |line: &str| {
        let mut own = line.split(':');
        let name = own.next()?;
        (own.nth(1)?.parse::<u32>().ok()? < FIRST_PERSON).then(|| format!("{name}:{fields}\n"))
    };
    Ok(String::from_utf8_lossy(&fs::read(file)?).lines().filter_map(account).collect())
}

struct Stage<'a> {
    system: OpenSystem,
    unpacked: &'a Unpacked,
    activated: BTreeSet<String>,
}

impl Stage<'_> {
    /// Adds what the calls have changed to the view. Where they cannot run, the packages are checked without them.
    fn run(&self, name: &str, calls: &[Call], view: &mut View) -> Result<Vec<String>> {
        if calls.is_empty() {
            return Ok(Vec::new());
        }
        let failed = match self.try_to_run(&self.unpacked.scratch.path().join(name), calls, view) {
            Err(error) if !cancelled() => {
                debug!(%error, "the maintainer scripts could not be run");
                let is_due =
                    |call: &&Call| call.kind != "triggers" || call.words.iter().any(|it| self.activated.contains(it));
                calls.iter().filter(is_due).collect()
            }
            failed => failed?,
        };
        Ok(failed.iter().map(|call| format!("{} ({})", call.package, call.kind)).collect())
    }

    fn try_to_run<'a>(&self, folder: &Path, calls: &'a [Call], view: &mut View) -> Result<Vec<&'a Call>> {
        let (layer, staging, script) =
            (Layer { root: folder.join(GENERATED) }, folder.join("files"), folder.join("run"));
        [&layer.root, &staging].into_iter().try_for_each(fs::create_dir_all)?;
        fs::write(&script, self.script(calls)?)?;
        fs::write(folder.join("passwd"), system_accounts("/etc/passwd", "x:0:0::/root:/bin/sh")?)?;
        fs::write(folder.join("group"), system_accounts("/etc/group", "x:0:")?)?;
        let mut failed = Vec::new();
        let removed = self.system.harvest(&view.layers, &staging, |mut view| {
            view.has_no_recorders = true;
            view.show_at(&self.unpacked.control, Path::new("/packages"));
            view.show_at(&database(), Path::new("/system/dpkg"));
            view.show_at(&folder.join("passwd"), Path::new("/system/passwd"));
            view.show_at(&folder.join("group"), Path::new("/system/group"));
            view.show_at(&script, Path::new("/system/run"));
            RECORDS.iter().for_each(|file| view.show_at(&Path::new("/").join(file), &Path::new("/system").join(file)));
            let command = "unshare --map-root-user --mount /bin/sh /system/run";
            let mut task = Task::begin("running the maintainer scripts");
            let (sandbox, status) = tool::run_in_a_sandbox(view, command, TIME_LIMIT, &mut task)?;
            debug!(output = sandbox.log(), "the maintainer scripts have run");
            ensure!(status == Some(0), "they did not come to an end");
            let marks = sandbox.root().context("the sandbox has gone")?.join("tmp/failed");
            let has_failed = |(number, _): &(usize, _)| marks.join(number.to_string()).symlink_metadata().is_ok();
            failed.extend(calls.iter().enumerate().filter(has_failed).map(|(_, call)| call));
            Ok(sandbox)
        })?;
        layer.absorb(&staging)?;
        removed.iter().try_for_each(|path| layer.remove(path))?;
        if !list(&layer.root)?.is_empty() {
            view.layers.push(layer.root);
        }
        Ok(failed)
    }

    fn script(&self, calls: &[Call]) -> Result<String> {
        let activation = ["dpkg-trigger"].into_iter().chain(self.activated.iter().map(String::as_str));
        let mut lines = vec![PRELUDE.to_owned(), shlex::try_join(activation)?];
        for (number, Call { package, kind, architecture, words }) in calls.iter().enumerate() {
            let front =
                [if *kind == "triggers" { "trigger" } else { "run" }, &number.to_string(), package, architecture];
            lines.push(shlex::try_join(front.into_iter().chain(words.iter().map(String::as_str)))?);
        }
        Ok(lines.join("\n") + "\n")
    }
}
