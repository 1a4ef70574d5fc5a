//! The script that runs in every document. Its modules are joined here, so that building needs no bundler.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::json;

/// What stack traces call it.
pub(super) const NAME: &str = "patchwalk-page.js";

macro_rules! modules {
    ($($name:literal),*) => { [$(include_str!(concat!("page/", $name, ".js"))),*] };
}

/// Each comes after those whose constants it needs as it loads.
#[rustfmt::skip]
const MODULES: &[&str] = &modules!(
    "native", "clock", "surroundings", "work", "tree", "settle", "listeners", "sheets", "hover", "scroll", "widget",
    "names", "samples", "forms", "controls", "containers", "claims", "sketches", "overflow", "walk", "reach", "signs",
    "fleeting", "media", "anchor", "focus", "storing", "read", "room", "styling", "pictures", "describe", "areas", "act",
    "selection", "main"
);

pub(super) static SOURCE: LazyLock<String> = LazyLock::new(|| {
    let lines = MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    let body: Vec<_> = lines.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect();
    let (globals, body) = (globals_in(&body), body.join("\n"));
    format!("(({{ {globals} }}) => (() => {{ \"use strict\";\n{body}\n}})())(window);\n//# sourceURL={NAME}")
});

/// The browser's classes and objects that some lines name. The script takes them before an application can declare a
/// `Text` or a `Map` of its own.
fn globals_in(lines: &[&str]) -> String {
    let global = Regex::new(r"\b([A-Z]\w*[a-z]\w*|JSON|URL|CSS|performance|navigator|history|parent)\b")
        .expect("it is a pattern");
    let code = lines.iter().filter(|line| !["//", "/*", "*"].iter().any(|mark| line.trim_start().starts_with(mark)));
    let names: BTreeSet<_> = code.flat_map(|line| global.find_iter(line)).map(|name| name.as_str()).collect();
    Vec::from_iter(names).join(", ")
}

/// The script that keeps sockets' messages from the hosts that fit a pattern, and tells a binding of them.
pub(super) fn holding_sockets(hosts: &str, binding: &str) -> String {
    let function = include_str!("page/sockets.js").replace("\nexport ", "\n");
    format!("(() => {{ {function}\nholdSockets(...{}) }})();\n//# sourceURL={NAME}", json!([hosts, binding]))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A second function of one name would silently replace the first.
    #[test]
    fn modules_share_no_name() {
        let keywords = ["function ", "async function ", "const ", "let "];
        let declarations = SOURCE.lines().filter_map(|line| keywords.iter().find_map(|word| line.strip_prefix(word)));
        let mut names = BTreeSet::new();
        for name in declarations.filter_map(|rest| rest.split([' ', '(']).next()) {
            assert!(names.insert(name), "{name} is declared twice");
        }
        assert!(names.contains("settle"));
    }
}
