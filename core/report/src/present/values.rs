//! A property and its values as people read them. `summary.json` keeps the codes.

use crate::findings::{Finding, Member};
use crate::state::{Pair, Prop, Side};

const PRESENT: &str = "present";

fn prop(code: &str) -> Option<Prop> {
    Prop::ALL.iter().copied().find(|prop| prop.code() == code)
}

pub fn property(code: &str) -> &str {
    match code {
        PRESENT => "presence",
        "status" => "whether it runs",
        "logged" => "logged error",
        "launched" => "what is opened",
        "sent" => "what is sent",
        _ => prop(code).map(Prop::words).unwrap_or(code),
    }
}

pub fn of_finding(finding: &Finding) -> Pair<String> {
    in_words(&finding.property, Pair::new(&finding.before, &finding.after))
}

pub fn of_member(member: &Member) -> Pair<String> {
    match (member.property.as_str(), member.before.as_str(), member.after.as_str()) {
        (PRESENT, "true", "false") => Pair::new("there", "missing").map(str::to_owned),
        (PRESENT, "false", "true") => Pair::new("not there", "new").map(str::to_owned),
        (code, before, after) => in_words(code, Pair::new(before, after)),
    }
}

/// The members of a collection have a line each.
pub fn in_words(code: &str, values: Pair<&str>) -> Pair<String> {
    Pair::from_fn(|side| match prop(code) {
        Some(prop) => Vec::from_iter(values[side].split('\n').map(|line| value(prop, line, side))).join("\n"),
        None => values[side].to_owned(),
    })
}

fn value(prop: Prop, value: &str, side: Side) -> String {
    match (prop, value) {
        (_, "true" | "false") if !prop.default_value().is_empty() => state(prop, value == "true").to_owned(),
        (Prop::Lines, "" | "1") => "one line".to_owned(),
        (Prop::TabStop, "") => "not reached with Tab".to_owned(),
        (_, "") | (Prop::Pixels | Prop::Screen, "blank") => value.to_owned(),
        (Prop::Pixels | Prop::Screen, _) if side == Side::Before => "the old picture".to_owned(),
        (Prop::Pixels | Prop::Screen, _) => "another picture".to_owned(),
        (Prop::X, _) => format!("{value} pixels from the left"),
        (Prop::Y, _) => format!("{value} pixels from the top"),
        (Prop::Width, _) => format!("{value} pixels wide"),
        (Prop::Height, _) => format!("{value} pixels high"),
        (Prop::Lines, _) => format!("{value} lines"),
        (Prop::Count, "1") => "one item".to_owned(),
        (Prop::Count, _) => format!("{value} items"),
        (Prop::Index, _) => format!("in place {value}"),
        (Prop::TabStop, _) => format!("reached with press {value} of Tab"),
        (Prop::Overlaps, _) => format!("lies over {value}"),
        (Prop::Covered, _) => format!("lies under {value}"),
        _ => value.to_owned(),
    }
}

fn state(prop: Prop, is_on: bool) -> &'static str {
    let (on, off) = match prop {
        Prop::Enabled => ("enabled", "disabled"),
        Prop::Visible => ("visible", "hidden"),
        Prop::Editable => ("editable", "read-only"),
        Prop::Checked => ("checked", "not checked"),
        Prop::Selected => ("selected", "not selected"),
        Prop::Expanded => ("expanded", "collapsed"),
        Prop::Modal => ("blocks other windows", "leaves other windows usable"),
        Prop::Resizable => ("can be resized", "cannot be resized"),
        Prop::Clipped => ("cut off", "shown whole"),
        Prop::CutAway => ("clipped away", "in view"),
        Prop::Spills => ("runs out of its box", "fits its box"),
        Prop::Focused => ("has the focus", "does not have the focus"),
        Prop::Locked => ("cannot be scrolled", "can be scrolled"),
        Prop::Secret => ("hides what is typed", "shows what is typed"),
        _ => ("yes", "no"),
    };
    if is_on { on } else { off }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn states_measures_and_hashes_become_words_and_texts_stay() {
        for (code, raw, words) in [
            ("enabled", ["true\ntrue", "false\nfalse"], ["enabled\nenabled", "disabled\ndisabled"]),
            ("x", ["145", "12"], ["145 pixels from the left", "12 pixels from the left"]),
            ("pixels", ["picture 3fa9c27be014", "picture 2ac002daafef"], ["the old picture", "another picture"]),
            ("text", ["true", "145"], ["true", "145"]),
            ("clipboard", ["true", ""], ["true", ""]),
        ] {
            assert_eq!(in_words(code, Pair::new(raw[0], raw[1])), Pair::new(words[0], words[1]).map(str::to_owned));
        }
    }
}
