//! Applications that come as an RPM, an AppImage, an OCI image or a Flatpak. See `docs/subjects.md`.

mod appimage;
mod flatpak;
mod image;
mod rpm;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use rustix::fs::{Mode, OFlags, ResolveFlags, openat2};

use super::progress::Task;
use super::{Installed, file_name, has_extension, tool};
use crate::failure::Failure;
use crate::sandbox::{self, Scratch, View};

/// Where a tool sees what it unpacks.
const PACKAGE: &str = "/package";
const TIME_LIMIT: Duration = Duration::from_secs(3600);

/// A program, and the Debian package that has it.
pub(crate) type Tool = (&'static str, &'static str);

/// Each form, with the programs that unpack it.
pub(crate) const TOOLS: [(&str, &[Tool]); 4] =
    [("RPM", rpm::TOOLS), ("AppImage", appimage::TOOLS), ("OCI image", image::TOOLS), ("Flatpak", flatpak::TOOLS)];

pub(super) enum Packed {
    Rpms(Vec<PathBuf>),
    AppImage(PathBuf),
    Image(image::Source),
    Flatpak(flatpak::Source),
}

impl Packed {
    /// Gives none for what is in none of these forms.
    pub fn recognise(given: &str) -> Result<Option<Self>> {
        let path = Path::new(given);
        if is_a_compose_file(path) {
            bail!(Failure::new(
                format!("{given} is a compose file, and Patchwalk starts no set of containers"),
                "give the image of the service that has the pages, with --url and --env; \
                 start its back end with --api, or record it for --har",
            ));
        }
        Ok(if path.is_file() && has_extension(path, "rpm") {
            Some(Self::Rpms(vec![path.to_owned()]))
        } else if let Some(file) = [path.into()].into_iter().chain(which::which(given)).find(|it| appimage::is_one(it))
        {
            Some(Self::AppImage(file))
        } else if let Some(source) = flatpak::Source::recognise(given)? {
            Some(Self::Flatpak(source))
        } else {
            image::Source::recognise(given)?.map(Self::Image)
        })
    }

    /// The files and folders that it is read from.
    pub fn files(&self) -> &[PathBuf] {
        match self {
            Self::Rpms(files) => files,
            Self::AppImage(file)
            | Self::Image(image::Source::Archive(file, _) | image::Source::Layout(file, _))
            | Self::Flatpak(flatpak::Source::Bundle(file)) => std::slice::from_ref(file),
            Self::Image(image::Source::Name(_)) | Self::Flatpak(flatpak::Source::Installed(_)) => &[],
        }
    }

    /// Whether getting it takes the network, or the user's own store of images.
    pub fn is_fetched(&self) -> bool {
        matches!(self, Self::Image(image::Source::Name(_)))
    }

    /// Whether it brings a system of its own.
    pub fn has_a_root(&self) -> bool {
        matches!(self, Self::Image(_) | Self::Flatpak(_))
    }

    pub fn prepare(&self, run: Option<&str>, is_server: bool) -> Result<Installed> {
        match self {
            Self::Rpms(files) => rpm::prepare(files, run),
            Self::AppImage(file) => appimage::prepare(file, run),
            Self::Image(source) => image::prepare(source, run, is_server),
            Self::Flatpak(source) => flatpak::prepare(source, run),
        }
    }
}

fn is_a_compose_file(path: &Path) -> bool {
    let has_services =
        |text: String| text.lines().any(|line| line.trim_start_matches('\u{feff}').starts_with("services:"));
    (has_extension(path, "yml") || has_extension(path, "yaml"))
        && path.is_file()
        && (file_name(path).to_lowercase().contains("compose") || fs::read_to_string(path).is_ok_and(has_services))
}

/// A package, and the tools that take it apart.
struct Unpacking<'a> {
    /// Such as "AppImage".
    form: &'a str,
    name: String,
    package: &'a Path,
    tools: &'a [Tool],
}

impl Unpacking<'_> {
    /// Runs a script in a sandbox that can change nothing but `folder`, whatever paths and links the package has.
    fn run(&self, script: &str, folder: &Path) -> Result<()> {
        let mut view = View::headless();
        for (program, package) in self.tools {
            let program = sandbox::find(program, package)?;
            view.show_tool(&program);
            view.search_path.extend(program.parent().map(Path::to_owned));
        }
        view.show_tool_at(self.package, Path::new(PACKAGE));
        view.hand_over(folder, Path::new("/unpacked"));
        view.working_folder = Some("/unpacked".into());
        let script = format!("set -e\n{script}\nchmod -R u+rwX .");
        let mut task = Task::begin(format!("unpacking {}", self.name));
        let (sandbox, status) = tool::run_in_a_sandbox(view, &script, TIME_LIMIT, &mut task)?;
        ensure!(status == Some(0), self.failure().with_output(&sandbox.output()));
        Ok(())
    }

    fn unpack(&self, script: &str) -> Result<Scratch> {
        let scratch = Scratch::new()?;
        self.run(script, scratch.path())?;
        Ok(scratch)
    }

    fn failure(&self) -> Failure {
        let help = format!("check that it is a whole {}, and that TMPDIR has room for its files", self.form);
        Failure::new(format!("cannot unpack {}", self.name), help)
    }
}

/// Opens a file of an unpacked tree. Its links lead to other files of the tree, never to this machine's.
fn open_inside(tree: &Path, path: &str, flags: OFlags) -> std::io::Result<fs::File> {
    let flags = flags | OFlags::CLOEXEC | OFlags::NONBLOCK;
    Ok(openat2(fs::File::open(tree)?, path, flags, Mode::empty(), ResolveFlags::IN_ROOT)?.into())
}

fn read_inside(tree: &Path, path: &str) -> std::io::Result<String> {
    std::io::read_to_string(open_inside(tree, path, OFlags::RDONLY)?)
}

fn has_inside(tree: &Path, path: &str) -> bool {
    open_inside(tree, path, OFlags::RDONLY).is_ok()
}

/// Whether it is a folder, rather than a link to one of this machine's.
fn is_a_real_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|facts| facts.is_dir())
}

/// Arguments of bubblewrap that show paths of the sandbox, if it has them, at the same places in a root.
fn shared<'a>(paths: impl IntoIterator<Item = &'a str>) -> impl Iterator<Item = String> {
    paths.into_iter().flat_map(|path| ["--bind-try", path, path]).map(String::from)
}
