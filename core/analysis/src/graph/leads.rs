//! Which events a patch's names and strings point to.

use patchwalk_model::patch::{Changes, FileId, FunctionId, LeadSource};
use rustc_hash::FxHashMap;

use super::Event;
use crate::notes::stems;
use crate::state::{Action, route};

/// A string that has more words than a caption, by this many, is about something else.
const SPARE_WORDS: usize = 3;
const MAX_OF_AN_EVENT: usize = 16;
/// The folders that are nearest to a file tell what it is for.
const PARTS_OF_A_PATH: usize = 3;
/// Toolkits mark a caption's mnemonic in the middle of a word, as in `Sp&eed`.
const MNEMONIC_MARKS: [char; 4] = ['&', '_', '~', '$'];

/// A changed function, or a changed file that has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Change {
    Function(FunctionId),
    Resource(FileId),
}

/// How likely an event is to reach changed code that none has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Promise {
    #[default]
    None,
    /// Enough to go before its equals.
    Faint,
    /// Enough to go before the main tasks.
    Fair,
    Good,
    /// The changed code has its very caption.
    Sure,
}

#[derive(Debug)]
struct Phrase {
    change: Change,
    /// None for the name of the function and its file.
    source: Option<LeadSource>,
    stems: Vec<String>,
}

#[derive(Debug, Default)]
pub(super) struct Leads {
    phrases: Vec<Phrase>,
    /// The indices of the phrases that have a stem.
    by_stem: FxHashMap<String, Vec<usize>>,
}

impl Leads {
    pub fn of(changes: &Changes) -> Self {
        let mut leads = Self::default();
        let place = |path: &str| {
            let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
            Vec::from_iter(stem.rsplit('/').take(PARTS_OF_A_PATH)).join(" ")
        };
        for (id, function) in (0..).zip(&changes.functions) {
            let (change, file) = (Change::Function(FunctionId(id)), changes.file(function.file));
            leads.add(change, None, &format!("{} {}", place(file.map_or("", |file| &file.path)), function.name));
            function.leads.iter().for_each(|lead| leads.add(change, Some(lead.source), &lead.text));
        }
        for (id, file) in (0..).zip(&changes.files).filter(|(_, it)| it.language.is_none() && !it.texts.is_empty()) {
            let change = Change::Resource(FileId(id));
            leads.add(change, None, &place(&file.path));
            file.texts.iter().for_each(|text| leads.add(change, Some(LeadSource::Caller), text));
        }
        leads
    }

    fn add(&mut self, change: Change, source: Option<LeadSource>, text: &str) {
        let mut readings = vec![stems(text), stems(&text.replacen(MNEMONIC_MARKS, "", 1))];
        readings.dedup();
        for stems in readings {
            stems.iter().for_each(|stem| self.by_stem.entry(stem.clone()).or_default().push(self.phrases.len()));
            self.phrases.push(Phrase { change, source, stems });
        }
    }

    /// The changes that an event's caption, id or route points to, the likeliest first.
    pub fn to(&self, event: &Event, id: &str) -> Vec<(Change, Promise)> {
        use Action::{ChooseFile, Click, DoubleClick, Expand, Select, Submit, TypeNumber, TypeText};
        let is_the_usual_action =
            matches!(event.action, Click | DoubleClick | Select | Expand | Submit | TypeText | TypeNumber | ChooseFile);
        if self.phrases.is_empty() || !is_the_usual_action {
            return Vec::new();
        }
        let route = route(&event.wording.target);
        let end_of_the_route = |parts: usize| {
            Vec::from_iter(route.rsplit('/').filter(|part| part.contains(char::is_alphabetic)).take(parts)).join(" ")
        };
        let mut found = Vec::new();
        for words in [&*event.wording.caption, id, &end_of_the_route(1), &end_of_the_route(2)].map(stems) {
            let phrases = words.iter().map(|word| self.by_stem.get(word).map_or(&[][..], Vec::as_slice));
            let phrases = phrases.min_by_key(|phrases| phrases.len()).unwrap_or_default();
            let phrases = phrases.iter().map(|index| &self.phrases[*index]);
            found.extend(phrases.filter_map(|phrase| Some((phrase.change, phrase.promise_for(&words)?))));
        }
        found.sort_by(|one, other| one.0.cmp(&other.0).then(other.1.cmp(&one.1)));
        found.dedup_by_key(|(change, _)| *change);
        found.sort_by_key(|(_, promise)| std::cmp::Reverse(*promise));
        found.truncate(MAX_OF_AN_EVENT);
        found
    }
}

impl Phrase {
    fn promise_for(&self, words: &[String]) -> Option<Promise> {
        if !words.iter().all(|word| self.stems.contains(word)) {
            return None;
        }
        Some(match (self.source, self.stems.len() - words.len()) {
            (None, _) if words.len() > 1 => Promise::Good,
            (None, _) => Promise::Fair,
            (Some(LeadSource::Function), 0) => Promise::Sure,
            (Some(LeadSource::Caller), 0) => Promise::Good,
            (Some(LeadSource::File), 0) | (Some(LeadSource::Function), ..=SPARE_WORDS) => Promise::Fair,
            (_, ..=SPARE_WORDS) => Promise::Faint,
            _ => return None,
        })
    }
}
