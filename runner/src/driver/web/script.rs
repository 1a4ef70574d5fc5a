//! The script that runs in every document. Its modules are joined here, so that building needs no bundler.

use std::sync::LazyLock;

/// What stack traces call it.
pub(super) const NAME: &str = "patchwalk-page.js";

macro_rules! modules {
    ($($name:literal),*) => { [$(include_str!(concat!("page/", $name, ".js"))),*] };
}

/// Each comes after those whose constants it needs as it loads.
#[rustfmt::skip]
const MODULES: &[&str] = &modules!(
    "native", "clock", "surroundings", "work", "tree", "settle", "listeners", "hover", "scroll", "widget", "names",
    "samples", "forms", "controls", "containers", "claims", "sketches", "walk", "reach", "caution", "fleeting",
    "widths", "anchor", "read", "room", "pictures", "describe", "act", "main"
);

pub(super) static SOURCE: LazyLock<String> = LazyLock::new(|| {
    let lines = MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    let body: Vec<_> = lines.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect();
    format!("(() => {{ \"use strict\";\n{}\n}})();\n//# sourceURL={NAME}", body.join("\n"))
});

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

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
