//! A breakpoint in a thread that blocks or ignores SIGTRAP makes the kernel unblock it, and drop the application's
//! handler. This puts both back.

use std::io;

use nix::libc::{self, user_regs_struct};

use super::ptrace::Thread;

const TRAP: u64 = 1 << (libc::SIGTRAP - 1);
const ILLEGAL_INSTRUCTION: u64 = 1 << (libc::SIGILL - 1);
/// The bytes below the stack pointer that a function may be using.
const RED_ZONE: u64 = 128;
const LENGTH_OF_SYSCALL: u64 = 2;

/// What a process has asked to be done on SIGTRAP.
#[derive(Clone, Copy)]
pub(super) struct TrapAction {
    /// The kernel's `struct sigaction`: the handler, the flags, the restorer and the mask.
    words: [u64; 4],
    /// The address of the instruction that asked.
    syscall: u64,
}

/// A thread that is making a call for the tracer, and how it is to go on afterwards.
pub(super) struct Repair {
    registers: user_regs_struct,
    blocked: u64,
}

impl TrapAction {
    /// That of a call of `rt_sigaction`, or none for the default.
    pub fn of_call(thread: Thread, registers: &user_regs_struct) -> io::Result<Option<Self>> {
        let mut words = [0; 4];
        for (index, word) in (0..).zip(&mut words) {
            *word = thread.peek(registers.rsi.wrapping_add(8 * index))?;
        }
        Ok((words[0] != libc::SIG_DFL as u64).then_some(Self { words, syscall: registers.rip - LENGTH_OF_SYSCALL }))
    }

    pub fn is_for_once(&self) -> bool {
        self.words[1] & u64::from(libc::SA_RESETHAND as u32) != 0
    }

    /// Has the thread make the call again, if the action is gone.
    pub fn restore(&self, thread: Thread, registers: user_regs_struct) -> io::Result<Option<Repair>> {
        let [caught, ignored] = thread.status(["SigCgt", "SigIgn"], 16)?;
        if (caught | ignored) & TRAP != 0 {
            return Ok(None);
        }
        let place = registers.rsp.wrapping_sub(RED_ZONE + 8 * self.words.len() as u64);
        for (index, word) in (0..).zip(self.words) {
            thread.poke(place + 8 * index, word)?;
        }
        if self.words[0] == libc::SIG_IGN as u64 {
            block_again(thread)?;
        } else {
            thread.block_signals(thread.blocked_signals()? | TRAP)?;
        }
        let repair = Repair { registers, blocked: thread.blocked_signals()? };
        thread.block_signals(u64::MAX)?;
        let (rax, rdi) = (libc::SYS_rt_sigaction as u64, libc::SIGTRAP as u64);
        thread.set_registers(&user_regs_struct {
            rip: self.syscall,
            rax,
            rdi,
            rsi: place,
            rdx: 0,
            r10: 8,
            ..registers
        })?;
        Ok(Some(repair))
    }
}

impl Repair {
    pub fn finish(&self, thread: Thread) -> io::Result<()> {
        thread.set_registers(&self.registers)?;
        thread.block_signals(self.blocked)
    }
}

/// With no handler to miss, nothing tells whether SIGTRAP was blocked. A thread that blocks SIGILL blocks all signals.
pub(super) fn block_again(thread: Thread) -> io::Result<()> {
    let blocked = thread.blocked_signals()?;
    if blocked & ILLEGAL_INSTRUCTION == 0 { Ok(()) } else { thread.block_signals(blocked | TRAP) }
}
