//! The requests of ptrace(2). `nix` has no `PTRACE_LISTEN`, and cannot pass on a real-time signal.

use std::fs;
use std::io;
use std::mem::MaybeUninit;

use nix::libc::{self, user_regs_struct};

const OPTIONS: i32 = libc::PTRACE_O_TRACECLONE
    | libc::PTRACE_O_TRACEFORK
    | libc::PTRACE_O_TRACEVFORK
    | libc::PTRACE_O_TRACEEXEC
    | libc::PTRACE_O_TRACESECCOMP
    | libc::PTRACE_O_TRACESYSGOOD;
const SIZE_OF_A_MASK: u64 = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Thread(pub i32);

pub(super) enum Stop {
    Ended,
    /// Its whole process is stopped, as by SIGSTOP.
    Group,
    Exec,
    /// At a call that the filter names.
    Call,
    /// At the end of that call, if that was asked for.
    Return,
    Signal(i32),
    Other,
}

pub(super) enum Resume {
    Freely,
    WithSignal(i32),
    UntilReturn,
    /// It stays stopped until a SIGCONT, as if it were not traced.
    OnContinue,
}

/// Waits for the threads that the calling thread traces, and for no other child of the runner. None are left at `None`.
pub(super) fn wait() -> Option<(Thread, Stop)> {
    let mut status = 0;
    let thread = loop {
        // SAFETY: It writes only to `status`.
        match unsafe { libc::waitpid(-1, &mut status, libc::__WALL | libc::__WNOTHREAD) } {
            -1 if io::Error::last_os_error().kind() == io::ErrorKind::Interrupted => {}
            -1 => return None,
            thread => break Thread(thread),
        }
    };
    let stop = match (status >> 16, libc::WSTOPSIG(status)) {
        _ if !libc::WIFSTOPPED(status) => Stop::Ended,
        (0, signal) if signal == libc::SIGTRAP | 0x80 => Stop::Return,
        (0, signal) => Stop::Signal(signal),
        (libc::PTRACE_EVENT_STOP, signal) if signal != libc::SIGTRAP => Stop::Group,
        (libc::PTRACE_EVENT_EXEC, _) => Stop::Exec,
        (libc::PTRACE_EVENT_SECCOMP, _) => Stop::Call,
        _ => Stop::Other,
    };
    Some((thread, stop))
}

impl Thread {
    pub fn seize(self) -> io::Result<()> {
        self.tell(libc::PTRACE_SEIZE as _, 0, OPTIONS as u64)
    }

    pub fn resume(self, how: Resume) -> io::Result<()> {
        match how {
            Resume::Freely => self.tell(libc::PTRACE_CONT as _, 0, 0),
            Resume::WithSignal(signal) => self.tell(libc::PTRACE_CONT as _, 0, signal as u64),
            Resume::UntilReturn => self.tell(libc::PTRACE_SYSCALL as _, 0, 0),
            Resume::OnContinue => self.tell(libc::PTRACE_LISTEN as _, 0, 0),
        }
    }

    pub fn registers(self) -> io::Result<user_regs_struct> {
        self.get(libc::PTRACE_GETREGS as _, 0)
    }

    pub fn set_registers(self, registers: &user_regs_struct) -> io::Result<()> {
        self.tell(libc::PTRACE_SETREGS as _, 0, std::ptr::from_ref(registers) as u64)
    }

    pub fn blocked_signals(self) -> io::Result<u64> {
        self.get(libc::PTRACE_GETSIGMASK as _, SIZE_OF_A_MASK)
    }

    pub fn block_signals(self, mask: u64) -> io::Result<()> {
        self.tell(libc::PTRACE_SETSIGMASK as _, SIZE_OF_A_MASK, &raw const mask as u64)
    }

    /// Whether its signal comes from an instruction, and not from a process.
    pub fn has_trapped(self) -> io::Result<bool> {
        self.get(libc::PTRACE_GETSIGINFO as _, 0).map(|signal: libc::siginfo_t| signal.si_code == libc::SI_KERNEL)
    }

    /// A thread that executes a program takes the id of its process.
    pub fn before_exec(self) -> io::Result<Self> {
        self.get(libc::PTRACE_GETEVENTMSG as _, 0).map(|id: u64| Self(id as i32))
    }

    pub fn peek(self, address: u64) -> io::Result<u64> {
        self.get(libc::PTRACE_PEEKDATA as _, address)
    }

    pub fn poke(self, address: u64, word: u64) -> io::Result<()> {
        self.tell(libc::PTRACE_POKEDATA as _, address, word)
    }

    /// Some numbers of its `/proc/ID/status`.
    pub fn status<const N: usize>(self, names: [&str; N], radix: u32) -> io::Result<[u64; N]> {
        let status = fs::read(format!("/proc/{}/status", self.0))?;
        let status = String::from_utf8_lossy(&status);
        let value = |name| status.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(":\t"));
        Ok(names.map(|name| value(name).and_then(|value| u64::from_str_radix(value, radix).ok()).unwrap_or(0)))
    }

    /// `T` must be what the request writes.
    fn get<T>(self, request: i64, address: u64) -> io::Result<T> {
        let mut value = MaybeUninit::<T>::zeroed();
        self.tell(request, address, value.as_mut_ptr() as u64)?;
        // SAFETY: Each `T` in this file is plain numbers.
        Ok(unsafe { value.assume_init() })
    }

    fn tell(self, request: i64, address: u64, data: u64) -> io::Result<()> {
        // SAFETY: Where a request of this file takes `data` for a pointer, that is to a live value of the right type.
        let outcome = unsafe { libc::syscall(libc::SYS_ptrace, request, i64::from(self.0), address, data) };
        if outcome == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
    }
}
