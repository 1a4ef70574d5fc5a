//! From two lists of files to what differs in them.

use patchwalk_model::patch::{ChangedFile, ChangedFunction, Changes, Fate, FileId, FunctionId, Language, Unguided};
use patchwalk_model::state::{Pair, Side};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::bindings::Bindings;
use crate::code::Code;
use crate::host::Host;
use crate::item::{File, Item};
use crate::kind::Kind;
use crate::leads::{self, Finder, Glossary};
use crate::matching::{self, Status};
use crate::pairing::{self, Difference, latest};
use crate::reading::{self, Reading, Surroundings};
use crate::target::Target;
use crate::workers::Workers;

const MAX_TEXTS_OF_A_FILE: usize = 40;
const MAX_TEXTS_OF_A_PATCH: usize = 4000;
/// Fewer changed functions than this can be followed, whatever their share.
const MIN_TO_GIVE_UP: usize = 100;
/// More than this lead nowhere in particular, and their probes slow the application down.
const MAX_TO_FOLLOW: usize = 20_000;

/// What differs, and where probes go.
pub fn compare(files: &Pair<Vec<File>>, host: &Host<'_>) -> (Changes, Vec<Target>) {
    let workers = Workers { is_stopped: host.is_stopped };
    let items = files.as_ref().map(|files| Vec::from_iter(files.iter().map(Item::of)));
    let (differences, all) = pairing::differences(items, &workers);
    let surroundings = Surroundings::new(&differences, &all, host.names_a_secret);
    let mut studies = study(&differences, &surroundings, &workers);
    let is_hopeless = is_too_much(&studies);
    if is_hopeless {
        studies.iter_mut().for_each(Study::give_up);
    }
    let changed = studies.iter().map(|study| study.changed.len()).sum();
    let glossary = if changed > 0 { surroundings.glossary(&workers) } else { Glossary::default() };
    let bindings = studies.iter().any(Study::has_named_changes).then(|| surroundings.bindings(&workers));
    let (bindings, limit) = (bindings.unwrap_or_default(), leads::limit(changed));
    let described = workers.map(&studies, |study| study.describe(limit, &glossary, &bindings, &surroundings));

    let mut changes = Changes { unguided: is_hopeless.then_some(Unguided::NearlyAllChanged), ..Changes::default() };
    let (mut targets, mut copies) = (Vec::new(), FxHashMap::default());
    let max_texts = (MAX_TEXTS_OF_A_PATCH / studies.len().max(1)).clamp(2, MAX_TEXTS_OF_A_FILE);
    for (study, described) in studies.iter().zip(described) {
        let is_lost = described.is_none();
        let (functions, new_strings) = described.unwrap_or_default();
        let (mut entries, mut twins) = (Vec::new(), FxHashMap::<_, usize>::default());
        for ((index, _), function) in study.changed.iter().zip(functions) {
            let own = &study.readings.after.code.functions[*index];
            let next = FunctionId(changes.functions.len() as u32);
            let twin = twins.entry(own.shape).and_modify(|earlier| *earlier += 1).or_default();
            // Bundlers and `collectstatic` copy scripts, and a browser loads only one of the copies.
            let id = match study.kind {
                Kind::Script => *copies.entry((own.key, own.shape, *twin)).or_insert(next),
                _ => next,
            };
            if id == next {
                changes.functions.push(function);
            }
            entries.push((id, own.entry.clone()));
        }
        let mut file = study.file(&new_strings, max_texts);
        file.is_unmeasured |= is_lost;
        changes.files.push(file);
        targets.extend(study.difference.after.as_ref().map(|item| Target {
            file: study.id,
            stored_at: item.file.stored_at.clone(),
            seen_at: item.file.seen_at.clone(),
            member: item.member().map(str::to_owned),
            entries,
        }));
    }
    (changes, targets)
}

/// A file that differs, with both sides read.
struct Study<'a> {
    id: FileId,
    difference: &'a Difference<'a>,
    kind: Kind,
    readings: Pair<Reading>,
    /// AFTER's changed and new functions.
    changed: Vec<(usize, Status)>,
    is_given_up: bool,
}

fn study<'a>(
    differences: &'a [Difference<'a>],
    surroundings: &Surroundings<'_>,
    workers: &Workers<'_>,
) -> Vec<Study<'a>> {
    let kinds = Vec::from_iter(differences.iter().map(|difference| Kind::of(latest(difference))));
    let jobs = Vec::from_iter((0..differences.len()).flat_map(|file| [(file, Side::Before), (file, Side::After)]));
    let readings = workers.map(&jobs, |&(file, side)| {
        let item = differences[file][side].as_ref();
        item.map(|item| reading::read(item, kinds[file], file, surroundings)).unwrap_or_default()
    });
    let mut readings = readings.into_iter().map(|reading| reading.unwrap_or_else(Reading::failed));
    let mut studies =
        Vec::from_iter(differences.iter().zip(kinds).enumerate().map(|(index, (difference, kind))| Study {
            id: FileId(index as u32),
            difference,
            kind,
            readings: Pair::from_fn(|_| readings.next().unwrap_or_default()),
            changed: Vec::new(),
            is_given_up: false,
        }));
    for language in [Language::JavaScript, Language::Jvm, Language::Native, Language::Python] {
        let mut own = Vec::from_iter(studies.iter_mut().filter(|study| study.kind.language() == Some(language)));
        let statuses = matching::statuses(&Vec::from_iter(own.iter().map(|study| study.code())));
        for (study, statuses) in own.iter_mut().zip(statuses) {
            study.changed = statuses.into_iter().enumerate().filter(|(_, status)| *status != Status::Same).collect();
        }
    }
    studies
}

/// Whether very many functions differ; or over two thirds of the old ones are gone, and as much of the new ones is unknown.
fn is_too_much(studies: &[Study<'_>]) -> bool {
    let all = Pair::from_fn(|side| studies.iter().map(|study| study.code()[side].functions.len()).sum::<usize>());
    let changed: usize = studies.iter().map(|study| study.changed.len()).sum();
    changed > MAX_TO_FOLLOW || (changed >= MIN_TO_GIVE_UP && (all.after - changed) * 3 < all.before.min(all.after))
}

impl Study<'_> {
    fn code(&self) -> Pair<&Code> {
        self.readings.as_ref().map(|reading| &reading.code)
    }

    /// Whether changed functions have the names that people gave them.
    fn has_named_changes(&self) -> bool {
        matches!(self.kind, Kind::Classes | Kind::Python) && !self.changed.is_empty()
    }

    fn give_up(&mut self) {
        self.is_given_up = !self.changed.is_empty();
        self.changed.clear();
    }

    /// Its changed functions, and the new strings in them.
    fn describe(
        &self,
        max_leads: usize,
        glossary: &Glossary,
        bindings: &Bindings,
        surroundings: &Surroundings<'_>,
    ) -> (Vec<ChangedFunction>, Vec<String>) {
        if self.changed.is_empty() {
            return Default::default();
        }
        let (code, indexes) = (self.code(), Vec::from_iter(self.changed.iter().map(|(index, _)| *index)));
        let names = reading::names(latest(self.difference), self.kind, code.after, &indexes, surroundings);
        let finder = Finder::new(code.before, code.after, self.has_named_changes().then_some(bindings));
        let functions = self.changed.iter().zip(names).map(|(&(index, status), name)| ChangedFunction {
            file: self.id,
            name,
            is_new: status == Status::New,
            leads: finder.leads(index, max_leads, glossary),
        });
        (functions.collect(), indexes.iter().flat_map(|index| finder.new_strings(*index)).map(str::to_owned).collect())
    }

    fn file(&self, new_strings: &[String], max_texts: usize) -> ChangedFile {
        let (item, Pair { before, after }) = (latest(self.difference), &self.readings);
        let old = FxHashSet::from_iter(before.texts.iter().map(|(_, hash)| hash));
        let texts = after.texts.iter().filter(|(_, hash)| !old.contains(hash)).map(|(text, _)| text);
        let mut seen = FxHashSet::default();
        let has_code = self.kind != Kind::Page || !after.code.functions.is_empty();
        let has_unread_change = after.code.unread.is_some() && after.code.unread != before.code.unread;
        ChangedFile {
            path: item.path.clone(),
            package: item.file.package.clone(),
            fate: match self.difference {
                Pair { before: None, .. } => Fate::Added,
                Pair { after: None, .. } => Fate::Removed,
                _ => Fate::Changed,
            },
            language: self.kind.language().filter(|_| has_code),
            all_functions: after.code.functions.len(),
            texts: texts.chain(new_strings).filter(|text| seen.insert(*text)).take(max_texts).cloned().collect(),
            is_unmeasured: has_unread_change || after.has_failed || self.is_given_up,
        }
    }
}
