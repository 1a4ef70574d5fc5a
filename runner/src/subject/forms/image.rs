//! An OCI or Docker image, with no daemon: skopeo reads it, and umoci lays out its files.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use regex::Regex;
use rustix::fs::OFlags;
use serde::Deserialize;

use super::{PACKAGE, Tool, Unpacking, has_inside, is_a_real_folder, open_inside, read_inside, shared};
use crate::failure::Failure;
use crate::sandbox::{self, HOME, Program, Root, Scratch, View};
use crate::subject::progress::Task;
use crate::subject::{Installed, Release, file_name, list, missing_file, tool};

pub(super) const TOOLS: &[Tool] = &[("skopeo", "skopeo"), ("umoci", "umoci")];
/// Where the sandbox has its throwaway copy.
const PLACE: &str = "/image";
const ARCHIVES: [&str; 6] = [".tar", ".tar.gz", ".tgz", ".tar.xz", ".tar.bz2", ".oci"];
const STORES: [&str; 3] = ["docker://", "containers-storage:", "docker-daemon:"];
/// Not every umoci reads zstd.
const COPY: [&str; 4] = ["copy", "--quiet", "--remove-signatures", "--dest-compress-format=gzip"];
/// What the drivers and the probes reach the application through.
#[rustfmt::skip]
const SHARED: [&str; 7] = [
    "/etc/hosts", "/tmp/.X11-unix", "/tmp/.session",
    "/run/patchwalk", "/run/patchwalk-reach", "/run/patchwalk-marks", "/run/patchwalk-locales",
];

/// A file or a folder may hold several images, of which a tag chooses one.
pub(in crate::subject) enum Source {
    Archive(PathBuf, Option<String>),
    Layout(PathBuf, Option<String>),
    /// As skopeo takes it.
    Name(String),
}

/// What umoci makes of an image's settings, in the words of the OCI runtime specification.
#[derive(Deserialize)]
struct Settings {
    process: Process,
    #[serde(default)]
    mounts: Vec<Mount>,
    #[serde(default)]
    annotations: BTreeMap<String, String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Process {
    args: Vec<String>,
    env: Vec<String>,
    cwd: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Mount {
    destination: String,
    source: String,
}

impl Source {
    pub fn recognise(given: &str) -> Result<Option<Self>> {
        if STORES.iter().any(|store| given.starts_with(store)) {
            return Ok(Some(Self::Name(given.to_owned())));
        }
        let rest = ["oci:", "oci-archive:", "docker-archive:"].iter().find_map(|kind| given.strip_prefix(kind));
        let text = rest.unwrap_or(given);
        let tagged = text.match_indices(':').map(|(at, _)| (&text[..at], Some(text[at + 1..].to_owned())));
        for (name, tag) in [(text, None)].into_iter().chain(tagged) {
            let path = PathBuf::from(name);
            if path.join("oci-layout").is_file() {
                return Ok(Some(Self::Layout(path, tag)));
            } else if path.is_file() && (rest.is_some() || is_an_archive(name)) {
                return Ok(Some(Self::Archive(path, tag)));
            }
        }
        if rest.is_some() && Path::new(text).is_dir() {
            bail!(Failure::new(format!("{text} has no file `oci-layout`"), "give the folder of an image's layout"));
        }
        let is_missing = is_an_archive(text) && !text.contains(char::is_whitespace) && !Path::new(text).exists();
        ensure!(rest.is_none() && !is_missing, missing_file(text));
        Ok((is_a_name(given) && !Path::new(given).exists()).then(|| Self::Name(format!("docker://{given}"))))
    }

    fn label(&self) -> String {
        match self {
            Self::Archive(path, tag) | Self::Layout(path, tag) => file_name(path) + &suffix(tag),
            Self::Name(name) => name.trim_start_matches("docker://").to_owned(),
        }
    }
}

fn is_an_archive(name: &str) -> bool {
    ARCHIVES.iter().any(|extension| name.to_lowercase().ends_with(extension))
}

/// It needs a tag or a digest. What could be a host with its port is not taken for one.
fn is_a_name(text: &str) -> bool {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^([a-z0-9][a-z0-9._-]*(:\d+)?/)?([a-z0-9][a-z0-9._-]*/?)+(:[\w][\w.-]*|(:[\w.-]+)?@sha256:\w+)$")
            .expect("it is a pattern")
    });
    NAME.is_match(text)
        && text.split_once(':').is_some_and(|(host, port)| host.contains('/') || port.parse::<u16>().is_err())
}

fn suffix(tag: &Option<String>) -> String {
    tag.as_ref().map(|tag| format!(":{tag}")).unwrap_or_default()
}

pub(super) fn prepare(source: &Source, run: Option<&str>, is_server: bool) -> Result<Installed> {
    let (label, scratch) = (source.label(), unpack(source)?);
    let files = scratch.path().join("files");
    let Settings { process, mounts, annotations } = serde_json::from_slice(&fs::read(scratch.path().join("settings"))?)
        .with_context(|| format!("cannot read the settings of {label}"))?;
    let note = |name: &str| annotations.get(&format!("org.opencontainers.image.{name}")).filter(|it| !it.is_empty());
    if let Some(ports) = note("exposedPorts").filter(|_| !is_server && run.is_none()) {
        let port = ports.split([',', '/']).next().unwrap_or_default();
        bail!(Failure::new(
            format!("{label} is a server, and nothing says where its pages are"),
            format!("give its start page, as in --url http://localhost:{port}/; or a desktop program in it with --run"),
        ));
    }
    add_the_user(&files)?;

    let working_folder = if process.cwd.is_empty() { "/" } else { &process.cwd };
    let volumes =
        mounts.iter().filter(|mount| mount.source == "none" && !sandbox::is_runtime(mount.destination.as_ref()));
    let folders = volumes.map(|volume| volume.destination.as_str()).chain(["/tmp", working_folder]);
    let mut arguments = Vec::from_iter(folders.flat_map(|folder| ["--dir", folder]).map(String::from));
    let is_unused = |folder: &&str| list(&files.join(&folder[1..])).unwrap_or_default().is_empty();
    arguments.extend(shared([HOME, "/tmp"].into_iter().filter(is_unused).chain(SHARED)));
    arguments.extend(["--chdir", working_folder].map(String::from));
    let root = Root { folders: vec![(PLACE.into(), "/".into())], arguments, has_a_shell: has_inside(&files, "bin/sh") };
    let command = match run {
        Some(run) => root.application(run),
        None => Root::program(&shlex::try_join(process.args.iter().map(String::as_str))?),
    };

    let mut view = View::default();
    view.show_at(&files, Path::new(PLACE));
    let variables = process.env.iter().filter_map(|variable| variable.split_once('='));
    let variables = variables.filter(|(name, value)| !matches!((*name, *value), ("DISPLAY" | "", _) | ("HOME", "")));
    view.variables = variables.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
    view.root = Some(root);
    let release = note("version").map_or_else(|| Release::of_name(&label), |version| Release::of_name(version));
    Ok(Installed { label, program: Program { command, view }, release, remark: None, unpacked: Some(scratch) })
}

/// Gives a folder with the image's `files` and `settings`.
fn unpack(source: &Source) -> Result<Scratch> {
    let copy = format!("skopeo --insecure-policy --tmpdir /unpacked/tmp {}", COPY.join(" "));
    let fetched;
    let (package, script) = match source {
        Source::Name(name) => {
            fetched = fetch(name)?;
            (fetched.path(), format!("layout={PACKAGE}"))
        }
        Source::Layout(folder, tag) => {
            let tag = shlex::try_quote(&suffix(tag))?.into_owned();
            (folder.as_path(), format!("layout=layout; {copy} oci:{PACKAGE}{tag} oci:layout:image"))
        }
        Source::Archive(file, tag) => {
            let tag = shlex::try_quote(&suffix(tag))?.into_owned();
            // Not every skopeo reads a compressed archive.
            let script = format!(
                r#"mkdir tmp/archive
                tar --extract --no-same-owner --file {PACKAGE} --directory tmp/archive
                if [ -f tmp/archive/manifest.json ]; then
                    source=docker-archive:tmp/plain
                    tar --create --remove-files --file tmp/plain --directory tmp/archive .
                elif [ -f tmp/archive/oci-layout ]; then
                    source=oci:tmp/archive
                else
                    echo 'This archive holds no image. If it holds an application, unpack it and give that folder.'
                    exit 1
                fi
                layout=layout; {copy} "$source"{tag} oci:layout:image"#
            );
            (file.as_path(), script)
        }
    };
    let unpacking = Unpacking { form: "image", name: source.label(), package, tools: TOOLS };
    let scratch = unpacking.unpack(&format!(
        r#"mkdir tmp
        {script}
        umoci raw unpack --rootless --image "$layout:image" files
        chmod -R u+rwX .
        umoci raw runtime-config --rootless --image "$layout:image" --rootfs files settings
        rm -rf tmp layout"#
    ))?;
    ensure!(is_a_real_folder(&scratch.path().join("files")), unpacking.failure());
    Ok(scratch)
}

/// This alone runs outside the sandbox, with the user's network and logins. It unpacks nothing.
fn fetch(name: &str) -> Result<Scratch> {
    let (layout, mut skopeo) = (Scratch::new()?, tool::command(sandbox::find("skopeo", "skopeo")?));
    sandbox::find("umoci", "umoci")?;
    skopeo.args(COPY).args(["--", name, "oci:.:image"]).current_dir(layout.path());
    let help = "check its name, and log in with `skopeo login`; an image on this machine is containers-storage:NAME \
                for Podman, and for Docker the file that `docker save` writes";
    let mut task = Task::begin(format!("fetching {name}"));
    tool::output(&mut skopeo, &mut task, Failure::new(format!("cannot fetch {name}"), help))?;
    Ok(layout)
}

/// It runs as the sandbox's user, whom some programs look up.
fn add_the_user(files: &Path) -> Result<()> {
    let Ok(users) = read_inside(files, "etc/passwd") else { return Ok(()) };
    if !users.lines().any(|line| line.split(':').nth(2) == Some("1000")) {
        let mut file = open_inside(files, "etc/passwd", OFlags::WRONLY | OFlags::APPEND)?;
        let break_before = if users.ends_with('\n') { "" } else { "\n" };
        writeln!(file, "{break_before}user:x:1000:1000:User:{HOME}:/bin/sh")?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn name_is_told_from_a_host_and_a_program() {
        for name in ["nginx:1.27", "team/notes:2", "localhost:5000/notes:V2", "quay.example/a/b:1@sha256:0f"] {
            assert!(is_a_name(name), "{name}");
        }
        for other in ["localhost:3000", "localhost:3000/admin", "mousepad", "bin/notes", "./a:b", "run -p a:b"] {
            assert!(!is_a_name(other), "{other}");
        }
    }
}
