//! The strings that point to a changed function: its own, its callers' and its neighbours'.

use patchwalk_model::patch::{Lead, LeadSource};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::code::{Code, Symbol};

const MAX_OF_A_FUNCTION: usize = 20;
/// The functions of a large patch get fewer each, so that the bundle stays small.
const MAX_OF_A_PATCH: usize = 12_000;
const MIN_OF_A_FUNCTION: usize = 2;
/// A function with more callers is a utility, and those say nothing of it.
const MAX_CALLERS: usize = 12;
const CALLER_LEVELS: usize = 4;
const NEIGHBOURS: usize = 6;
/// A string that more of a file's functions have, such as `object`, points to none of them.
const MAX_SHARERS: usize = 16;

/// The texts of resource keys.
pub(crate) type Glossary = FxHashMap<String, String>;

pub(crate) fn limit(changed_functions: usize) -> usize {
    (MAX_OF_A_PATCH / changed_functions.max(1)).clamp(MIN_OF_A_FUNCTION, MAX_OF_A_FUNCTION)
}

/// One file's functions, indexed.
pub(crate) struct Finder<'a> {
    code: &'a Code,
    users: FxHashMap<Symbol, Vec<usize>>,
    sharers: FxHashMap<&'a str, usize>,
    old_strings: FxHashSet<&'a str>,
}

impl<'a> Finder<'a> {
    pub fn new(old: &'a Code, code: &'a Code) -> Self {
        let (mut users, mut sharers) = (FxHashMap::<_, Vec<_>>::default(), FxHashMap::default());
        for (index, function) in code.functions.iter().enumerate() {
            for symbol in function.uses.iter().chain(&function.calls) {
                let known = users.entry(*symbol).or_default();
                if known.last() != Some(&index) && known.len() <= MAX_CALLERS {
                    known.push(index);
                }
            }
            for text in FxHashSet::from_iter(&function.strings) {
                *sharers.entry(text.as_str()).or_default() += 1;
            }
        }
        let old_strings = old.functions.iter().flat_map(|function| &function.strings).map(String::as_str).collect();
        Self { code, users, sharers, old_strings }
    }

    /// Those of a function's strings that the old file did not have.
    pub fn new_strings(&self, index: usize) -> impl Iterator<Item = &'a str> {
        self.strings(index).filter(|text| !self.old_strings.contains(text))
    }

    pub fn leads(&self, index: usize, limit: usize, glossary: &Glossary) -> Vec<Lead> {
        let mut leads = Vec::<Lead>::new();
        let mut add = |source, total: usize, texts: &mut dyn Iterator<Item = &'a str>| {
            for text in texts.flat_map(|text| glossary.get(text).map(String::as_str).into_iter().chain([text])) {
                if leads.len() >= total {
                    break;
                }
                if leads.iter().all(|lead| lead.text != text) {
                    leads.push(Lead { text: text.to_owned(), source });
                }
            }
        };
        add(LeadSource::Function, limit.div_ceil(2), &mut self.new_strings(index).chain(self.rare_strings(index)));
        let callers = self.callers(index);
        // Each caller has its turn before any has a second.
        let strings = Vec::from_iter(callers.iter().map(|caller| self.near(*caller, index)));
        let mut in_turns = (0..limit).flat_map(|turn| strings.iter().filter_map(move |texts| texts.get(turn).copied()));
        add(LeadSource::Caller, limit - limit / 5, &mut in_turns);
        let neighbours = (1..=NEIGHBOURS).flat_map(|distance| [index.checked_sub(distance), Some(index + distance)]);
        add(LeadSource::File, limit, &mut neighbours.flatten().flat_map(|neighbour| self.rare_strings(neighbour)));
        leads
    }

    fn strings(&self, index: usize) -> impl Iterator<Item = &'a str> + use<'a> {
        self.code.functions.get(index).into_iter().flat_map(|function| &function.strings).map(String::as_str)
    }

    fn rare_strings(&self, index: usize) -> impl Iterator<Item = &'a str> {
        self.strings(index).filter(|text| self.sharers[text] <= MAX_SHARERS)
    }

    /// A caller's strings. If the function is written within it, those beside it come first, as a button's caption is.
    fn near(&self, caller: usize, index: usize) -> Vec<&'a str> {
        let mut strings = Vec::from_iter(self.strings(caller).enumerate());
        if let Some((parent, place)) = self.code.functions[index].parent
            && parent == caller
        {
            strings.sort_by_key(|(own, _)| (2 * own + 1).abs_diff(2 * place));
        }
        strings
            .into_iter()
            .map(|(_, text)| text)
            .filter(|text| self.sharers[text] <= MAX_SHARERS)
            .take(MAX_OF_A_FUNCTION)
            .collect()
    }

    /// The nearest first.
    fn callers(&self, index: usize) -> Vec<usize> {
        let (mut found, mut level) = (vec![index], 0..1);
        for _ in 0..CALLER_LEVELS {
            for place in level.clone() {
                let function = &self.code.functions[found[place]];
                let users =
                    [function.symbol, function.alias].into_iter().flatten().filter_map(|it| self.users.get(&it));
                let users = users.filter(|users| users.len() <= MAX_CALLERS).flatten().copied();
                for caller in users.chain(function.parent.map(|(parent, _)| parent)) {
                    if !found.contains(&caller) && found.len() <= 2 * MAX_CALLERS {
                        found.push(caller);
                    }
                }
            }
            level = level.end..found.len();
        }
        found.split_off(1)
    }
}
