//! A seccomp filter that stops a traced thread at three system calls, and lets all others run at full speed.

use std::io;
use std::mem::offset_of;

use nix::libc::{self, BPF_ABS, BPF_JEQ, BPF_JMP, BPF_JSET, BPF_LD, BPF_RET, BPF_W, seccomp_data, sock_filter};

const AUDIT_ARCH_X86_64: u32 = 0xc000_003e;

/// Where a test leads.
#[derive(Clone, Copy)]
enum Then {
    Next,
    Skip(u8),
    Allow,
    Stop,
}

/// The calls are `ptrace`, `rt_sigaction` for SIGTRAP, and `mmap` of a file as code. The filter passes to all children.
pub fn stop_at_calls_of_interest() -> io::Result<()> {
    use Then::{Allow, Next, Skip, Stop};
    let load = |offset: usize| (BPF_LD | BPF_W | BPF_ABS, offset as u32, Next, Next);
    let argument = |index: usize| load(offset_of!(seccomp_data, args) + 8 * index);
    let equals = |value: i64, yes, no| (BPF_JMP | BPF_JEQ, value as u32, yes, no);
    let has = |bits: i32, yes, no| (BPF_JMP | BPF_JSET, bits as u32, yes, no);
    let lines = [
        load(offset_of!(seccomp_data, arch)),
        equals(AUDIT_ARCH_X86_64.into(), Next, Allow),
        load(offset_of!(seccomp_data, nr)),
        equals(libc::SYS_ptrace, Stop, Next),
        equals(libc::SYS_rt_sigaction, Next, Skip(2)),
        argument(0),
        equals(libc::SIGTRAP.into(), Stop, Allow),
        equals(libc::SYS_mmap, Next, Allow),
        argument(2),
        has(libc::PROT_EXEC, Next, Allow),
        argument(3),
        has(libc::MAP_ANONYMOUS, Allow, Stop),
        (BPF_RET, libc::SECCOMP_RET_ALLOW, Next, Next),
        (BPF_RET, libc::SECCOMP_RET_TRACE, Next, Next),
    ];
    let mut program = Vec::from_iter(lines.iter().enumerate().map(|(index, &(code, k, yes, no))| {
        let jump = |then| match then {
            Next => 0,
            Skip(count) => count,
            Allow => (lines.len() - 3 - index) as u8,
            Stop => (lines.len() - 2 - index) as u8,
        };
        sock_filter { code: code as u16, jt: jump(yes), jf: jump(no), k }
    }));
    let whole = libc::sock_fprog { len: program.len() as u16, filter: program.as_mut_ptr() };
    // SAFETY: The kernel only reads the program, which outlives the call.
    let outcome = unsafe { libc::prctl(libc::PR_SET_SECCOMP, libc::SECCOMP_MODE_FILTER as u64, &raw const whole) };
    if outcome == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}
