//! Where probes go. This is needed only while a run lasts, and is in no bundle.

use std::ops::Range;
use std::path::PathBuf;

use patchwalk_model::patch::{FileId, FunctionId};

/// A changed or new file of AFTER, be it code or not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub file: FileId,
    /// Where it lies on this machine. For a member of an archive, that is the archive.
    pub stored_at: PathBuf,
    /// Where the application sees it: a path in its sandbox, or that of the address at which it is served.
    pub seen_at: PathBuf,
    /// Its name within that archive.
    pub member: Option<String>,
    /// A function that was copied, as by a bundler, may have several.
    pub entries: Vec<(FunctionId, Entry)>,
}

/// How a runtime knows a function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    /// A function's UTF-16 offsets within its script; those of a page's own script are counted from that script's start.
    Script { script_length: u32, span: Range<u32> },
    /// As in a class file: `notes/Export`, `toCsv`, `(I)V`.
    Method { class: String, name: String, descriptor: String },
    /// Where a function's first instruction is in its ELF file.
    Instruction { file_offset: u64 },
    /// A code object's `co_name` and `co_firstlineno`, which is the line of its first decorator.
    Code { name: String, first_line: u32 },
}
