//! Namespaces around bubblewrap, for what it cannot set up itself: overlays before 0.11, sizes before 0.7, and low ports.

use std::ffi::CString;
use std::io::Write;
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use anyhow::Result;
use nix::libc;
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use rustix::mount::{MountFlags, mount};
use rustix::net::{AddressFamily, SocketFlags, SocketType};
use rustix::process::{getgid, getuid};
use rustix::thread::{UnshareFlags, unshare_unsafe};

use super::Scratch;

/// With no step, bubblewrap starts in Patchwalk's own namespaces.
#[derive(Default)]
pub(super) struct Namespace {
    /// Each with what to say if it fails.
    steps: Vec<(Step, String)>,
}

/// It is taken between `fork` and `exec`, where nothing may be allocated.
enum Step {
    Unshare(UnshareFlags),
    Write { file: &'static str, text: String },
    MakeFolder(CString),
    Mount { kind: &'static str, target: CString, options: CString },
    RaiseLoopback,
}

impl Namespace {
    /// Gives its path. The sources begin with the lowest.
    pub fn add_overlay(&mut self, sources: &[PathBuf]) -> Result<PathBuf> {
        let [upper, work, target] = [self.add_folder()?, self.add_folder()?, self.add_folder()?];
        let lower = Vec::from_iter(sources.iter().rev().map(|source| escaped(source))).join(&b':');
        let options: [&[u8]; 6] =
            [b"userxattr,upperdir=", &escaped(&upper), b",workdir=", &escaped(&work), b",lowerdir=", &lower];
        let lowest = sources.first().unwrap_or(&target);
        self.add_mount(
            "overlay",
            &target,
            options.concat(),
            format!("cannot mount an overlay of {}", lowest.display()),
        )?;
        Ok(target)
    }

    /// Gives its path.
    pub fn add_tmpfs(&mut self, bytes: &str) -> Result<PathBuf> {
        let (target, options) = (self.add_folder()?, format!("mode=755,size={bytes}"));
        self.add_mount("tmpfs", &target, options.into(), "cannot mount a tmpfs".to_owned())?;
        Ok(target)
    }

    /// A network with only a loopback, on which anyone may listen on any port.
    pub fn add_network(&mut self) -> Result<()> {
        self.begin()?;
        let ports = Step::Write { file: "/proc/sys/net/ipv4/ip_unprivileged_port_start", text: "0".to_owned() };
        let steps = [Step::Unshare(UnshareFlags::NEWNET), Step::RaiseLoopback, ports];
        self.steps.extend(steps.map(|step| (step, "cannot make a network namespace".to_owned())));
        Ok(())
    }

    /// If a step fails, the command ends as bubblewrap would: with a line that says why, and status 1.
    pub fn surround(self, command: &mut Command) {
        if self.steps.is_empty() {
            return;
        }
        let enter = move || {
            for (step, complaint) in &self.steps {
                if let Err(error) = step.take() {
                    exit_with(complaint, error);
                }
            }
            Ok(())
        };
        // SAFETY: It makes only system calls, on data that was prepared before.
        unsafe { command.pre_exec(enter) };
    }

    /// Gives the folder under which all is mounted.
    fn begin(&mut self) -> Result<&'static Path> {
        let base = mount_point()?;
        if self.steps.is_empty() {
            let (user, group) = (getuid().as_raw(), getgid().as_raw());
            let complaint = "cannot make a user namespace".to_owned();
            let steps = [
                Step::Unshare(UnshareFlags::NEWUSER | UnshareFlags::NEWNS),
                Step::Write { file: "/proc/self/setgroups", text: "deny".to_owned() },
                Step::Write { file: "/proc/self/uid_map", text: format!("{user} {user} 1") },
                Step::Write { file: "/proc/self/gid_map", text: format!("{group} {group} 1") },
            ];
            self.steps.extend(steps.map(|step| (step, complaint.clone())));
            self.add_mount("tmpfs", base, b"mode=700".into(), complaint)?;
        }
        Ok(base)
    }

    fn add_folder(&mut self) -> Result<PathBuf> {
        let folder = self.begin()?.join(self.steps.len().to_string());
        let step = Step::MakeFolder(CString::new(folder.as_os_str().as_bytes())?);
        self.steps.push((step, "cannot make a mount point".to_owned()));
        Ok(folder)
    }

    fn add_mount(&mut self, kind: &'static str, target: &Path, options: Vec<u8>, complaint: String) -> Result<()> {
        let (target, options) = (CString::new(target.as_os_str().as_bytes())?, CString::new(options)?);
        self.steps.push((Step::Mount { kind, target, options }, complaint));
        Ok(())
    }
}

impl Step {
    fn take(&self) -> rustix::io::Result<()> {
        match self {
            // SAFETY: The table of descriptors is not among what is unshared.
            Self::Unshare(flags) => unsafe { unshare_unsafe(*flags) },
            Self::Write { file, text } => {
                let file = rustix::fs::open(*file, OFlags::WRONLY | OFlags::CLOEXEC, Mode::empty())?;
                rustix::io::write(file, text.as_bytes()).map(drop)
            }
            Self::MakeFolder(folder) => rustix::fs::mkdir(folder.as_c_str(), Mode::from(0o755)),
            Self::Mount { kind, target, options } => {
                mount(*kind, target.as_c_str(), *kind, MountFlags::NOSUID | MountFlags::NODEV, options.as_c_str())
            }
            Self::RaiseLoopback => raise_loopback(),
        }
    }
}

fn raise_loopback() -> rustix::io::Result<()> {
    let socket = rustix::net::socket_with(AddressFamily::INET, SocketType::DGRAM, SocketFlags::CLOEXEC, None)?;
    // SAFETY: Zeroes are a valid request, and the kernel only reads it.
    let result = unsafe {
        let mut request: libc::ifreq = std::mem::zeroed();
        request.ifr_name[..2].copy_from_slice(&b"lo".map(|letter| letter as libc::c_char));
        request.ifr_ifru.ifru_flags = libc::IFF_UP as libc::c_short;
        libc::ioctl(socket.as_raw_fd(), libc::SIOCSIFFLAGS as _, &request)
    };
    if result == 0 { Ok(()) } else { Err(Errno::from_raw_os_error(nix::errno::errno())) }
}

fn exit_with(complaint: &str, error: Errno) -> ! {
    let mut line = std::io::Cursor::new([0; 1024]);
    let _ = writeln!(line, "{complaint}: {}", nix::errno::from_i32(error.raw_os_error()).desc());
    // SAFETY: The length is within the buffer. Nothing of the parent's may be flushed or dropped here.
    unsafe {
        libc::write(libc::STDERR_FILENO, line.get_ref().as_ptr().cast(), line.position() as usize);
        libc::_exit(1)
    }
}

/// Each namespace mounts its own things there, so one empty folder does for all.
fn mount_point() -> Result<&'static Path> {
    static FOLDER: OnceLock<Scratch> = OnceLock::new();
    if let Some(folder) = FOLDER.get() {
        return Ok(folder.path());
    }
    let folder = Scratch::new()?;
    Ok(FOLDER.get_or_init(|| folder).path())
}

/// Commas separate an overlay's options, and colons its layers.
fn escaped(path: &Path) -> Vec<u8> {
    let bytes = path.as_os_str().as_bytes().iter();
    bytes.flat_map(|byte| br"\,:".contains(byte).then_some(b'\\').into_iter().chain([*byte])).collect()
}
