//! Finds the changed functions in V8's precise coverage of a browser's scripts.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use patchwalk_changes::{Entry, Target};
use patchwalk_core::patch::{FileId, FunctionId};
use percent_encoding::percent_decode_str;
use serde::Deserialize;
use serde_json::{Value, json};

const SCRIPT_EXTENSIONS: [&str; 3] = ["js", "mjs", "cjs"];

/// Without `callCount`, a function is reported only once. With that alone, V8 optimises nothing.
pub(crate) fn coverage_options() -> Value {
    json!({"callCount": true, "detailed": true})
}

/// As `Profiler.takePreciseCoverage` gives it.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct ScriptCoverage {
    pub script_id: String,
    pub url: String,
    functions: Vec<FunctionCoverage>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct FunctionCoverage {
    function_name: String,
    /// The first is the whole function.
    ranges: Vec<Count>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Count {
    start_offset: u32,
    end_offset: u32,
    count: u32,
}

impl ScriptCoverage {
    /// It is told only when the script's top level has run.
    pub fn length(&self) -> Option<u32> {
        let top = self.functions.first().filter(|top| top.function_name.is_empty())?.ranges.first()?;
        (top.start_offset == 0).then_some(top.end_offset)
    }
}

struct Script {
    /// Absent for one that is part of a page or a template, whose address may be any.
    name: Option<String>,
    length: u32,
    function: FunctionId,
}

pub(crate) struct Scripts {
    /// By the start and the end of a changed function.
    spans: HashMap<(u32, u32), Vec<Script>>,
    /// By where they lie on this machine.
    files: HashMap<PathBuf, FileId>,
}

impl Scripts {
    pub(super) fn new(targets: &[Target]) -> Self {
        let mut spans = HashMap::<_, Vec<_>>::new();
        for target in targets {
            let path = target.member.as_deref().map_or(target.seen_at.as_path(), Path::new);
            let is_script = path.extension().is_some_and(|own| SCRIPT_EXTENSIONS.iter().any(|known| own == *known));
            let name = is_script.then(|| stem(&path.to_string_lossy()).to_owned());
            for (function, entry) in &target.entries {
                if let Entry::Script { script_length, span } = entry {
                    let script = Script { name: name.clone(), length: *script_length, function: *function };
                    spans.entry((span.start, span.end)).or_default().push(script);
                }
            }
        }
        let whole = targets.iter().filter(|target| target.member.is_none());
        let files = whole.filter_map(|target| Some((target.stored_at.canonicalize().ok()?, target.file))).collect();
        Self { spans, files }
    }

    pub fn has_functions(&self) -> bool {
        !self.spans.is_empty()
    }

    /// The changed file that lies there, if it is one.
    pub fn file_at(&self, path: &Path) -> Option<FileId> {
        self.files.get(&path.canonicalize().ok()?).copied()
    }

    /// A server may give a script any folder, and a hash in its name, so it is known by its length and its stem.
    pub fn ran(&self, script: &ScriptCoverage, length: Option<u32>) -> BTreeSet<FunctionId> {
        let path = percent_decode_str(script.url.split(['?', '#']).next().unwrap_or_default()).decode_utf8_lossy();
        let is_nameless = path.is_empty() || path.starts_with("blob:");
        let is_it = |known: &&Script| match (length, &known.name) {
            (Some(length), Some(name)) => length == known.length && (is_nameless || name == stem(&path)),
            (Some(length), None) => length == known.length,
            (None, name) => name.as_deref() == Some(stem(&path)),
        };
        let run = script.functions.iter().filter_map(|function| function.ranges.first()).filter(|all| all.count > 0);
        let known = run.filter_map(|whole| self.spans.get(&(whole.start_offset, whole.end_offset))).flatten();
        known.filter(is_it).map(|known| known.function).collect()
    }
}

/// A file's name up to its first dot.
fn stem(path: &str) -> &str {
    path.rsplit('/').next().and_then(|name| name.split('.').next()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ran(seen_at: &str, url: &str, length: u32, count: u32) -> usize {
        let entries = vec![(FunctionId(0), Entry::Script { script_length: 90, span: 10..20 })];
        let target = Target { file: FileId(0), stored_at: "".into(), seen_at: seen_at.into(), member: None, entries };
        let whole = |start: u32, end: u32, count: u32| json!({"ranges": [{"startOffset": start, "endOffset": end, "count": count}]});
        let script = json!({"url": url, "functions": [whole(0, length, 1), whole(10, 20, count)]});
        let script = ScriptCoverage::deserialize(script).unwrap();
        Scripts::new(&[target]).ran(&script, script.length()).len()
    }

    #[test]
    fn script_under_another_path_with_a_hash() {
        let ran = |url, length, count| ran("/app/static/js/side bar.js", url, length, count);
        assert_eq!(ran("http://localhost/assets/side%20bar.3f9a.js?v=1.2", 90, 1), 1);
        assert_eq!(ran("http://localhost/assets/side%20bar.js", 90, 0), 0);
        assert_eq!(ran("http://localhost/assets/side%20bar.js", 91, 1), 0);
        assert_eq!(ran("http://localhost/assets/other.js", 90, 1), 0);
    }

    #[test]
    fn script_of_a_template_at_any_address() {
        assert_eq!(ran("/app/templates/edit.html", "http://localhost/pages/3/", 90, 1), 1);
        assert_eq!(ran("/app/templates/edit.html", "http://localhost/pages/3/", 80, 1), 0);
    }
}
