//! Follows every thread that an application starts, and passes on all that is not a breakpoint's doing.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, io};

use nix::libc;

use super::Breakpoints;
use super::ptrace::{self, Resume, Stop, Thread};
use super::trap_action::{Repair, TrapAction, block_again};

pub struct Tracer<'a> {
    breakpoints: &'a Mutex<Breakpoints>,
    has_own_tracer: &'a AtomicBool,
    /// The first thread of each thread's process.
    leaders: HashMap<Thread, Thread>,
    /// By leader, unless it is the default.
    trap_actions: HashMap<Thread, TrapAction>,
    calls: HashMap<Thread, Call>,
}

/// A system call whose end is awaited.
enum Call {
    /// With the name of the file, if that can be told.
    Mapping(Option<String>),
    Repair(Box<Repair>),
}

impl<'a> Tracer<'a> {
    /// Only the calling thread can then run it.
    pub fn seize(pid: i32, breakpoints: &'a Mutex<Breakpoints>, has_own_tracer: &'a AtomicBool) -> io::Result<Self> {
        Thread(pid).seize()?;
        let (leaders, trap_actions, calls) = Default::default();
        Ok(Self { breakpoints, has_own_tracer, leaders, trap_actions, calls })
    }

    pub fn run(mut self) {
        while let Some((thread, stop)) = ptrace::wait() {
            if matches!(stop, Stop::Ended) {
                self.forget(thread);
                continue;
            }
            // A request fails if the thread has been killed meanwhile.
            let how = self.react(thread, stop).unwrap_or(Resume::Freely);
            let _ = thread.resume(how);
        }
    }

    fn react(&mut self, thread: Thread, stop: Stop) -> io::Result<Resume> {
        let leader = self.leader_of(thread);
        match stop {
            Stop::Group => return Ok(Resume::OnContinue),
            Stop::Signal(libc::SIGTRAP) if self.pass_breakpoint(thread, leader)? => {}
            Stop::Signal(signal) => {
                if signal == libc::SIGTRAP && self.trap_actions.get(&leader).is_some_and(TrapAction::is_for_once) {
                    self.trap_actions.remove(&leader);
                }
                return Ok(Resume::WithSignal(signal));
            }
            Stop::Call => return self.enter_call(thread, leader),
            Stop::Return => match self.calls.remove(&thread) {
                Some(Call::Mapping(name)) => self.breakpoints.lock().unwrap().load(leader, thread, name.as_deref()),
                Some(Call::Repair(repair)) => repair.finish(thread)?,
                None => {}
            },
            Stop::Exec => {
                self.forget(thread.before_exec()?);
                self.forget(thread);
                self.leaders.insert(thread, thread);
                self.breakpoints.lock().unwrap().load(thread, thread, None);
            }
            Stop::Ended | Stop::Other => {}
        }
        Ok(Resume::Freely)
    }

    fn leader_of(&mut self, thread: Thread) -> Thread {
        *self.leaders.entry(thread).or_insert_with(|| {
            let [leader, parent] = thread.status(["Tgid", "PPid"], 10).unwrap_or_default().map(|id| Thread(id as i32));
            if leader == thread {
                self.breakpoints.lock().unwrap().note_fork(leader);
                let inherited = self.trap_actions.get(&parent).copied();
                self.trap_actions.extend(inherited.map(|action| (leader, action)));
            }
            leader
        })
    }

    /// A leader's end is reported after those of its other threads.
    fn forget(&mut self, thread: Thread) {
        self.leaders.remove(&thread);
        self.calls.remove(&thread);
        self.trap_actions.remove(&thread);
        self.breakpoints.lock().unwrap().forget(thread);
    }

    /// Gives false if the trap is the application's own.
    fn pass_breakpoint(&mut self, thread: Thread, leader: Thread) -> io::Result<bool> {
        let mut registers = thread.registers()?;
        registers.rip = registers.rip.wrapping_sub(1);
        if !thread.has_trapped()? || !self.breakpoints.lock().unwrap().hit(leader, thread, registers.rip)? {
            return Ok(false);
        }
        thread.set_registers(&registers)?;
        match self.trap_actions.get(&leader) {
            Some(action) => {
                let repair = action.restore(thread, registers)?;
                self.calls.extend(repair.map(|repair| (thread, Call::Repair(Box::new(repair)))));
            }
            None => block_again(thread)?,
        }
        Ok(true)
    }

    fn enter_call(&mut self, thread: Thread, leader: Thread) -> io::Result<Resume> {
        let registers = thread.registers()?;
        match registers.orig_rax as i64 {
            _ if self.calls.contains_key(&thread) => return Ok(Resume::UntilReturn),
            libc::SYS_ptrace => self.has_own_tracer.store(true, Ordering::Relaxed),
            libc::SYS_rt_sigaction if registers.rsi != 0 => match TrapAction::of_call(thread, &registers)? {
                Some(action) => drop(self.trap_actions.insert(leader, action)),
                None => drop(self.trap_actions.remove(&leader)),
            },
            libc::SYS_mmap => {
                let file = fs::read_link(format!("/proc/{}/fd/{}", thread.0, registers.r8 as i32)).ok();
                let name = file.and_then(|file| Some(file.file_name()?.to_string_lossy().into_owned()));
                if name.as_ref().is_none_or(|name| self.breakpoints.lock().unwrap().knows(name)) {
                    self.calls.insert(thread, Call::Mapping(name));
                    return Ok(Resume::UntilReturn);
                }
            }
            _ => {}
        }
        Ok(Resume::Freely)
    }
}
