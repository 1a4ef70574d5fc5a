//! An `int3` at the start of each changed function. It is taken out when it fires, and put back for the next step.

use std::collections::{BTreeSet, HashMap};
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::FileExt;
use std::sync::Arc;

use patchwalk_changes::{Entry, Target};
use patchwalk_core::patch::{FileId, FunctionId, Reach};

use super::ptrace::Thread;

const INT3: u8 = 0xcc;

#[derive(Clone, Copy)]
struct Function {
    id: FunctionId,
    file: FileId,
    offset: u64,
    /// Its first bytes, which tell it from whatever a namesake of its file has there, or a later mapping.
    start: [u8; 16],
}

/// The changed functions, by the names of their files.
#[derive(Default)]
pub struct Functions(HashMap<String, Vec<Function>>);

impl Functions {
    pub fn new(targets: &[Target]) -> Self {
        let mut all = HashMap::<_, Vec<_>>::new();
        let is_native = |target: &&Target| matches!(target.entries.first(), Some((_, Entry::Instruction { .. })));
        for target in targets.iter().filter(is_native).filter(|target| target.member.is_none()) {
            let Ok(file) = File::open(&target.stored_at) else { continue };
            let functions = Vec::from_iter(target.entries.iter().filter_map(|(id, entry)| {
                let (&Entry::Instruction { file_offset: offset }, mut start) = (entry, [0; 16]) else { return None };
                file.read_exact_at(&mut start, offset).ok()?;
                (start[0] != INT3).then_some(Function { id: *id, file: target.file, offset, start })
            }));
            let paths = [target.stored_at.canonicalize().unwrap_or_default(), target.seen_at.clone()];
            for name in BTreeSet::from_iter(paths.iter().filter_map(|path| path.file_name())) {
                all.entry(name.to_string_lossy().into_owned()).or_default().extend(&functions);
            }
        }
        Self(all)
    }

    /// Those that a thread has in its memory, by their addresses. `only` is the name of a file.
    fn mapped(&self, thread: Thread, only: Option<&str>) -> Vec<(u64, Function)> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let maps = fs::read(format!("/proc/{}/maps", thread.0)).unwrap_or_default();
        let mut mapped = Vec::new();
        for code in String::from_utf8_lossy(&maps).lines().filter_map(Code::of) {
            let functions = self.0.get(code.name).filter(|_| only.is_none_or(|only| only == code.name));
            mapped.extend(functions.into_iter().flatten().filter_map(|function| {
                let address = code.start.checked_add(function.offset.checked_sub(code.offset)?)?;
                (address < code.end).then_some((address, *function))
            }));
        }
        mapped
    }
}

/// A private, executable mapping of a file.
struct Code<'a> {
    start: u64,
    end: u64,
    offset: u64,
    name: &'a str,
}

impl<'a> Code<'a> {
    /// From a line of `/proc/ID/maps`.
    fn of(line: &'a str) -> Option<Self> {
        let (range, rest) = line.split_once(' ')?;
        let (offset, rest) = rest.get(2..)?.strip_prefix("xp ")?.split_once(' ')?;
        let (start, end) = range.split_once('-')?;
        let number = |digits| u64::from_str_radix(digits, 16).ok();
        Some(Self { start: number(start)?, end: number(end)?, offset: number(offset)?, name: rest.rsplit_once('/')?.1 })
    }
}

/// Those of one launch.
pub struct Breakpoints {
    functions: Arc<Functions>,
    /// By each process's first thread.
    processes: HashMap<Thread, Process>,
    reach: Reach,
}

#[derive(Default)]
struct Process {
    functions: HashMap<u64, Function>,
    /// It has its parent's breakpoints, which are not looked for yet: most children execute another program at once.
    is_forked: bool,
}

impl Breakpoints {
    pub fn new(functions: Arc<Functions>) -> Self {
        Self { functions, processes: HashMap::new(), reach: Reach::default() }
    }

    /// What has run since the last call. The threads need not stop for their breakpoints to be put back.
    pub fn take(&mut self) -> Reach {
        let reach = std::mem::take(&mut self.reach);
        for (leader, process) in &mut self.processes {
            let is_forked = std::mem::take(&mut process.is_forked);
            if is_forked {
                process.functions.extend(self.functions.mapped(*leader, None));
            }
            let fired = process.functions.iter().filter(|(_, function)| is_forked || reach.ran.contains(&function.id));
            // A process that has just ended cannot be told from one that refuses, so neither counts as unprobed.
            let _ = arm(*leader, &Vec::from_iter(fired.map(|(address, function)| (*address, *function))));
        }
        reach
    }

    pub(super) fn knows(&self, name: &str) -> bool {
        self.functions.0.contains_key(name)
    }

    pub(super) fn note_fork(&mut self, leader: Thread) {
        self.processes.insert(leader, Process { is_forked: true, ..Process::default() });
    }

    pub(super) fn forget(&mut self, leader: Thread) {
        self.processes.remove(&leader);
    }

    /// Arms the code that a stopped thread has just mapped: that of one file, or else all.
    pub(super) fn load(&mut self, leader: Thread, thread: Thread, name: Option<&str>) {
        let mut mapped = self.functions.mapped(thread, name);
        self.processes.entry(leader).or_default().functions.extend(mapped.iter().copied());
        mapped.retain(|(_, function)| !self.reach.ran.contains(&function.id));
        // Unless it has been killed, it is still stopped.
        if arm(thread, &mapped).is_err() && thread.registers().is_ok() {
            self.reach.unprobed.extend(mapped.iter().map(|(_, function)| function.file));
        }
    }

    /// Takes out the breakpoint at which a thread has stopped. Gives false if there never was one.
    pub(super) fn hit(&mut self, leader: Thread, thread: Thread, address: u64) -> io::Result<bool> {
        let known = &mut self.processes.entry(leader).or_default().functions;
        if !known.contains_key(&address) {
            known.extend(self.functions.mapped(thread, None));
        }
        let Some(function) = known.get(&address) else { return Ok(false) };
        // Unlike the file `mem`, this works on a process that has forbidden core dumps.
        let (aligned, mut word) = (address & !7, thread.peek(address & !7)?.to_le_bytes());
        word[(address - aligned) as usize] = function.start[0];
        thread.poke(aligned, u64::from_le_bytes(word))?;
        self.reach.ran.insert(function.id);
        Ok(true)
    }
}

fn arm(thread: Thread, functions: &[(u64, Function)]) -> io::Result<()> {
    if functions.is_empty() {
        return Ok(());
    }
    let memory = File::options().read(true).write(true).open(format!("/proc/{}/mem", thread.0))?;
    for (address, function) in functions {
        let mut found = function.start;
        // A short function is followed by the next one's breakpoint, or by the end of its mapping.
        let is_there = memory.read_at(&mut found, *address).is_ok_and(|length| length > 0)
            && found[0] != INT3
            && found.iter().zip(function.start).all(|(found, own)| [own, INT3].contains(found));
        if is_there {
            memory.write_all_at(&[INT3], *address)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINE: &str = "7f00a000-7f00c000 r-xp 00002000 00:2f 131    /app/my libs/libnotes.so.1";

    #[test]
    fn only_private_code_is_taken() {
        let code = Code::of(LINE).unwrap();
        assert_eq!((code.start, code.end, code.offset, code.name), (0x7f00a000, 0x7f00c000, 0x2000, "libnotes.so.1"));
        // A breakpoint in a shared mapping would be written to the file.
        assert!(["rwxs", "r--p"].iter().all(|access| Code::of(&LINE.replace("r-xp", access)).is_none()));
    }

    #[test]
    fn damaged_mapping_gives_the_name_of_a_file_or_nothing() {
        crate::damage::check(LINE, |line| assert!(Code::of(line).is_none_or(|code| !code.name.contains('/'))));
    }
}
