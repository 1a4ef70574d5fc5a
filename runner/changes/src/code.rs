//! What every language's reader gives: functions, with all taken out that a mere rebuild may change.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::target::Entry;

/// The name of the code that a script or a module runs when it is loaded.
pub(crate) const TOP_LEVEL: &str = "(top level)";

/// Something that code refers to by an address, a number or a made-up name. It holds for one side only.
pub(crate) type Symbol = u64;

/// One file on one side.
#[derive(Default)]
pub(crate) struct Code {
    /// In the order of the file.
    pub functions: Vec<Function>,
    /// The symbols that have lasting names, by the hashes of those.
    pub names: Vec<(u64, Symbol)>,
    /// Files with the same family count as one, since a rebuild may swap their names.
    pub family: Option<u64>,
    /// A hash of the parts that could not be read, if there are any.
    pub unread: Option<u64>,
}

pub(crate) struct Function {
    /// As the file has it. Few functions are ever shown, so the work of naming them waits until then.
    pub name: String,
    /// A hash of its name, if a rebuild keeps that.
    pub key: Option<u64>,
    /// A hash of what it does, without its symbols and the functions within it.
    pub shape: u64,
    /// How others refer to it.
    pub symbol: Option<Symbol>,
    /// The symbols that `shape` leaves out, in their order.
    pub uses: Vec<Symbol>,
    /// Its variables, which the functions within it may use.
    pub declares: Vec<Symbol>,
    /// A looser name, such as a method's without its class. It only serves to find callers.
    pub alias: Option<Symbol>,
    /// How those who make its object name its class.
    pub class: Option<Symbol>,
    /// All that it calls or names, each with how many of its strings come before that.
    pub calls: Vec<(Symbol, usize)>,
    /// The index of the function that it is written in, and how many of that one's strings come before it.
    pub parent: Option<(usize, usize)>,
    pub strings: Vec<String>,
    /// The line and the UTF-16 column of its name, from 0.
    pub position: Option<(u32, u32)>,
    pub entry: Entry,
}

impl Function {
    pub fn new(name: String, entry: Entry) -> Self {
        Self {
            name,
            key: None,
            shape: 0,
            symbol: None,
            uses: Vec::new(),
            declares: Vec::new(),
            alias: None,
            class: None,
            calls: Vec::new(),
            parent: None,
            strings: Vec::new(),
            position: None,
            entry,
        }
    }

    /// Adds something to its shape.
    pub fn feed(&mut self, part: impl Hash) {
        self.shape = hash((self.shape, 1_u8, part));
    }

    pub fn call(&mut self, symbol: Symbol) {
        self.calls.push((symbol, self.strings.len()));
    }

    /// Refers to something that has no lasting name.
    pub fn refer(&mut self, symbol: Symbol) {
        self.uses.push(symbol);
        self.call(symbol);
    }

    /// Keeps a string as a possible lead.
    pub fn mention(&mut self, text: &str) {
        let text = text.trim();
        if is_telling(text) {
            self.strings.push(text.to_owned());
        }
    }
}

/// Whether a string could be a caption, an id, a route, a message or a file type.
pub(crate) fn is_telling(text: &str) -> bool {
    (2..=120).contains(&text.len())
        && !text.contains(char::is_control)
        && !text.strip_prefix('#').is_some_and(|colour| colour.bytes().all(|byte| byte.is_ascii_hexdigit()))
        && text.chars().filter(|letter| letter.is_alphabetic()).count() * 2 >= text.chars().count().max(3)
}

pub(crate) fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}
