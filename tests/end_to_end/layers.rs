//! The modules of a crate form no cycle. Between the crates of `core`, the compiler sees to that.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use regex::Regex;
use walkdir::WalkDir;

/// For each top-level module, the others that it names outside its tests.
fn uses(source: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let (path, mut uses) = (Regex::new(r"crate::(\w+|\{[^;]*\})").unwrap(), BTreeMap::<_, BTreeSet<_>>::new());
    for file in WalkDir::new(source).into_iter().map(|entry| entry.unwrap().into_path()) {
        let inside = file.strip_prefix(source).unwrap().with_extension("");
        if file.extension().is_some_and(|end| end == "rs")
            && !inside.iter().any(|part| part == "tests" || part == "fixtures")
        {
            let (module, text) = (inside.iter().next().unwrap().to_str().unwrap(), fs::read_to_string(&file).unwrap());
            let paths = path.captures_iter(text.split("#[cfg(test)]\nmod tests {").next().unwrap());
            let named = paths.flat_map(|found| found.get(1).unwrap().as_str().split([' ', ',', '{', '}']));
            uses.entry(module.to_owned()).or_default().extend(named.filter(|name| *name != module).map(str::to_owned));
        }
    }
    uses
}

#[test]
fn no_crate_has_a_cycle_of_modules() {
    for name in ["core/model", "core/analysis", "core/explore", "core/report", "runner"] {
        let mut left = uses(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("src"));
        assert!(left.len() > 3);
        while let Some(leaf) = left.iter().find(|(_, used)| used.iter().all(|other| !left.contains_key(other))) {
            left.remove(&leaf.0.clone());
        }
        assert_eq!(left, BTreeMap::new(), "{name}");
    }
}
