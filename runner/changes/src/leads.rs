//! The strings that point to a changed function: its own, its commands', its callers' and its neighbours'.

use patchwalk_model::patch::{Lead, LeadSource};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::bindings::Bindings;
use crate::code::{Code, Symbol, is_telling};

const MAX_OF_A_FUNCTION: usize = 40;
/// The functions of a large patch get fewer each, so that the bundle stays small.
const MAX_OF_A_PATCH: usize = 12_000;
const MIN_OF_A_FUNCTION: usize = 2;
/// A function with more callers is a utility, and those say nothing of it.
const MAX_CALLERS: usize = 12;
const CALLER_LEVELS: usize = 4;
const AROUND_A_CALL: usize = 5;
const NEIGHBOURS: usize = 6;
/// A string that more of a file's functions have, such as `object`, points to none of them.
const MAX_SHARERS: usize = 16;

/// The texts of resource keys.
pub(crate) type Glossary = FxHashMap<String, String>;

pub(crate) fn limit(changed_functions: usize) -> usize {
    (MAX_OF_A_PATCH / changed_functions.max(1)).clamp(MIN_OF_A_FUNCTION, MAX_OF_A_FUNCTION)
}

/// A function's index, and how many of its strings come before the call.
type Call = (usize, usize);

/// One file's functions, indexed.
pub(crate) struct Finder<'a> {
    code: &'a Code,
    calls: FxHashMap<Symbol, Vec<Call>>,
    sharers: FxHashMap<&'a str, usize>,
    old_strings: FxHashSet<&'a str>,
    /// None if the functions' names are a compiler's or a minifier's.
    bindings: Option<&'a Bindings>,
}

impl<'a> Finder<'a> {
    pub fn new(old: &'a Code, code: &'a Code, bindings: Option<&'a Bindings>) -> Self {
        let (mut calls, mut sharers) = (FxHashMap::<_, Vec<Call>>::default(), FxHashMap::default());
        for (index, function) in code.functions.iter().enumerate() {
            for (symbol, place) in &function.calls {
                let known = calls.entry(*symbol).or_default();
                if known.last().is_none_or(|(last, _)| *last != index) && known.len() <= MAX_CALLERS {
                    known.push((index, *place));
                }
            }
            for text in FxHashSet::from_iter(&function.strings) {
                *sharers.entry(text.as_str()).or_default() += 1;
            }
        }
        let old_strings = old.functions.iter().flat_map(|function| &function.strings).map(String::as_str).collect();
        Self { code, calls, sharers, old_strings, bindings }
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
        let chain = [index].into_iter().chain(callers.iter().map(|(caller, _)| *caller));
        let names = Vec::from_iter(chain.flat_map(|function| self.names(function)));
        let commands = self.bindings.iter().flat_map(|bindings| names.iter().flat_map(|name| bindings.of(name)));
        add(LeadSource::Caller, limit.div_ceil(2) + limit / 5, &mut commands.map(String::as_str));
        // Each caller has its turn before any has a second.
        let strings = Vec::from_iter(callers.iter().map(|caller| self.near(*caller)));
        let mut in_turns = (0..limit).flat_map(|turn| strings.iter().filter_map(move |texts| texts.get(turn).copied()));
        add(LeadSource::Caller, limit - limit / 3, &mut in_turns);
        add(LeadSource::Caller, limit - limit / 5, &mut names.iter().copied());
        let neighbours = (1..=NEIGHBOURS).flat_map(|distance| [index.checked_sub(distance), Some(index + distance)]);
        add(LeadSource::File, limit, &mut neighbours.flatten().flat_map(|neighbour| self.rare_strings(neighbour)));
        leads
    }

    /// A method's own name and its class's, which are often a command's and a window's.
    fn names(&self, index: usize) -> impl Iterator<Item = &'a str> + use<'a> {
        let parts = self.code.functions[index].name.rsplit('.').take(if self.bindings.is_some() { 2 } else { 0 });
        let outermost = parts.filter_map(|part| part.trim_start_matches("lambda$").split('$').next());
        outermost.filter(|name| is_telling(name) && !name.starts_with(['<', '(']) && !name.starts_with("__"))
    }

    fn strings(&self, index: usize) -> impl Iterator<Item = &'a str> + use<'a> {
        self.code.functions.get(index).into_iter().flat_map(|function| &function.strings).map(String::as_str)
    }

    fn rare_strings(&self, index: usize) -> impl Iterator<Item = &'a str> {
        self.strings(index).filter(|text| self.sharers[text] <= MAX_SHARERS)
    }

    /// A caller's strings around the call, the nearest first, as a button's caption is beside its handler.
    fn near(&self, (caller, place): Call) -> Vec<&'a str> {
        let strings = &self.code.functions[caller].strings;
        let around = (0..AROUND_A_CALL).flat_map(|distance| [place.checked_sub(distance + 1), Some(place + distance)]);
        let texts = around.filter_map(|own| Some(strings.get(own?)?.as_str()));
        texts.filter(|text| self.sharers[text] <= MAX_SHARERS).collect()
    }

    /// The nearest first.
    fn callers(&self, index: usize) -> Vec<Call> {
        let (mut found, mut level) = (vec![(index, 0)], 0..1);
        for _ in 0..CALLER_LEVELS {
            for next in level.clone() {
                let function = &self.code.functions[found[next].0];
                let calls_of = |symbol: Option<Symbol>| {
                    let calls = symbol.and_then(|symbol| self.calls.get(&symbol));
                    calls.filter(|calls| calls.len() <= MAX_CALLERS).into_iter().flatten().copied()
                };
                let mut calls = Vec::from_iter(calls_of(function.symbol).chain(calls_of(function.alias)));
                // Where a function is written tells of it only if it is handed on right there.
                calls.extend(function.parent.filter(|_| calls.is_empty()));
                // A method can only run once its object is made, and a framework may be all that calls it.
                calls.extend(calls_of(function.class.filter(|_| next == 0 || calls.is_empty())));
                for call in calls {
                    if found.iter().all(|(known, _)| *known != call.0) && found.len() <= 2 * MAX_CALLERS {
                        found.push(call);
                    }
                }
            }
            level = level.end..found.len();
        }
        found.split_off(1)
    }
}
