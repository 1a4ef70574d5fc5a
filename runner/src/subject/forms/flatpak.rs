//! A Flatpak, as a bundle or installed. It runs on its installed runtime, in Patchwalk's sandbox rather than Flatpak's.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail, ensure};

use super::{PACKAGE, Tool, Unpacking, has_inside, is_a_real_folder, read_inside, shared};
use crate::failure::Failure;
use crate::sandbox::{self, CHANNEL, Program, Root, Scratch, View};
use crate::subject::key_file;
use crate::subject::{APP, Installed, Release, file_name, has_extension, list};

pub(super) const TOOLS: &[Tool] = &[("flatpak", "flatpak"), ("ostree", "ostree")];
const RUNTIME: &str = "/runtime";
/// The files of `/etc` that are the sandbox's own.
const IDENTITY: [&str; 4] = ["/etc/passwd", "/etc/group", "/etc/hosts", "/etc/nsswitch.conf"];

pub(in crate::subject) enum Source {
    Bundle(PathBuf),
    /// By its ID, perhaps with a branch.
    Installed(String),
}

impl Source {
    pub fn recognise(given: &str) -> Result<Option<Self>> {
        let path = Path::new(given);
        if path.is_file() && has_extension(path, "flatpak") {
            return Ok(Some(Self::Bundle(path.to_owned())));
        }
        if let Some(id) = given.strip_prefix("flatpak:") {
            return Ok(Some(Self::Installed(id.to_owned())));
        }
        if let [program, "run", rest @ ..] = &Vec::from_iter(given.split_whitespace())[..]
            && Path::new(program).ends_with("flatpak")
        {
            let id = rest.iter().find(|word| !word.starts_with('-')).unwrap_or(&"ID");
            bail!(Failure::new("`flatpak run` cannot start in the sandbox", format!("give flatpak:{id} instead")));
        }
        let id = given.split("//").next().unwrap_or_default();
        let is_an_id = id.split('.').count() >= 3
            && id.chars().all(|letter| letter.is_ascii_alphanumeric() || "._-".contains(letter))
            && !path.exists();
        Ok((is_an_id && location_of(given).is_ok()).then(|| Self::Installed(given.to_owned())))
    }
}

pub(super) fn prepare(source: &Source, run: Option<&str>) -> Result<Installed> {
    let (label, folder, unpacked) = match source {
        Source::Bundle(file) => unpack(file).map(|it| (file_name(file), it.path().join("bundle"), Some(it)))?,
        Source::Installed(id) => (id.clone(), location_of(id)?, None),
    };
    let (metadata, files) = (read_inside(&folder, "metadata").unwrap_or_default(), folder.join("files"));
    let application = key_file::entries(&metadata, "Application");
    let setting = |wanted: &str| application.iter().find(|(key, _)| *key == wanted).map(|(_, value)| *value);
    let (Some(id), Some(runtime), true) = (setting("name"), setting("runtime"), is_a_real_folder(&files)) else {
        bail!(Failure::new(format!("{label} holds no application"), "give an application rather than a runtime"));
    };
    let runtime = location_of(&format!("runtime/{runtime}"))?;
    let root = root_on(&runtime.join("files"));
    let command = match (run, setting("command")) {
        (Some(run), _) => root.application(run),
        (None, Some(command)) => Root::program(&shlex::try_quote(command)?),
        (None, None) => bail!(Failure::new(format!("{label} names no command"), "say what to start with --run")),
    };

    let mut view = View::default();
    view.show_at(&files, Path::new(APP));
    view.show_tool_at(&runtime.join("files"), Path::new(RUNTIME));
    let usual = [
        ("FLATPAK_ID", id),
        ("PATH", &format!("{CHANNEL}/bin:/app/bin:/usr/bin")),
        ("LD_LIBRARY_PATH", "/app/lib"),
        ("XDG_CONFIG_DIRS", &format!("{CHANNEL}:/app/etc/xdg:/etc/xdg")),
        ("XDG_DATA_DIRS", &format!("{CHANNEL}:/app/share:/usr/share")),
    ];
    let of_the_runtime = fs::read_to_string(runtime.join("metadata"))?;
    let stated = [&of_the_runtime, &metadata].into_iter().flat_map(|text| key_file::entries(text, "Environment"));
    view.variables = usual.into_iter().chain(stated).map(|(name, value)| (name.into(), value.into())).collect();
    view.variables.retain(|name, value| !value.is_empty() && name != "DISPLAY");
    view.root = Some(root);
    Ok(Installed {
        release: Release::of_name(&label),
        label,
        program: Program { command, view },
        remark: None,
        unpacked,
    })
}

/// A bundle is an OSTree delta with one commit.
fn unpack(file: &Path) -> Result<Scratch> {
    let unpacking = Unpacking { form: "Flatpak bundle", name: file_name(file), package: file, tools: TOOLS };
    let scratch = unpacking.unpack(&format!(
        r#"ostree init --repo=repo --mode=bare-user-only
        flatpak build-import-bundle --no-update-summary repo {PACKAGE}
        ostree checkout --repo=repo --user-mode "$(ostree refs --repo=repo)" bundle
        rm -rf repo"#
    ))?;
    ensure!(is_a_real_folder(&scratch.path().join("bundle")), unpacking.failure());
    Ok(scratch)
}

/// The folder with the `files` and the `metadata` of an installed application or runtime.
fn location_of(reference: &str) -> Result<PathBuf> {
    let mut flatpak = Command::new(sandbox::find("flatpak", "flatpak")?);
    let help = format!("install it: flatpak install {reference}");
    let failure = Failure::new(format!("the Flatpak {reference} is not installed"), help);
    Ok(failure.unless_it_succeeds(flatpak.args(["info", "--show-location", "--", reference]))?.trim_end().into())
}

/// As Flatpak has it: the runtime is `/usr`, and brings what is in `/etc`.
fn root_on(runtime: &Path) -> Root {
    let settings = list(&runtime.join("etc")).unwrap_or_default();
    let settings = settings.iter().map(|path| format!("/etc/{}", file_name(path)));
    let linked = ["/bin", "/sbin", "/lib", "/lib32", "/lib64"].map(String::from).into_iter().chain(settings);
    let linked = linked.filter(|path| !IDENTITY.contains(&path.as_str()));
    let mut arguments = Vec::from_iter(linked.flat_map(|path| ["--symlink".to_owned(), format!("/usr{path}"), path]));
    arguments.extend(shared(["/run", "/tmp", "/var", "/home"].into_iter().chain(IDENTITY)));
    arguments.extend(["--ro-bind-try", "/usr/share/fonts", "/run/host/fonts"].map(String::from));
    let folders = vec![(RUNTIME.into(), "/usr".into()), (APP.into(), APP.into())];
    Root { folders, arguments, has_a_shell: has_inside(runtime, "bin/sh") }
}
