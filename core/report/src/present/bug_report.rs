//! What a vendor needs to see a finding for themselves.

use super::escape::{fenced, markdown};
use super::{values, wording};
use crate::bundle::RunInfo;
use crate::findings::Member;
use crate::state::Side;
use crate::state::words::capitalise;
use crate::{Finding, Summary};

const LONGEST_VALUE: usize = 200;

/// What was tested and where, each under a heading.
pub fn recipe(about: &RunInfo) -> Vec<(&'static str, Vec<String>)> {
    let recipe = &about.recipe;
    let version = |side: Side| {
        let (name, number) = (&about.subjects[side], &about.version_of(side));
        let name = if name.contains(number) { name.clone() } else { format!("{name} ({number})") };
        let checksums = recipe.checksums[side].iter().map(|line| format!("SHA-256 {line}"));
        (wording::side(side), [name].into_iter().chain(checksums).collect())
    };
    let single = [
        ("--run", &recipe.run),
        ("--url", &recipe.url),
        ("--api", &recipe.api),
        ("--har", &recipe.har),
        ("--patch", &recipe.patch),
        ("--home", &recipe.home),
        ("--locale", &recipe.locale),
        ("--migrate", &recipe.migrate),
    ];
    let repeated = [
        ("--open", &recipe.open[..]),
        ("--env", &recipe.variables),
        ("--hook", &recipe.hooks),
        ("--probe", &recipe.probes),
    ];
    let options = single.map(|(name, value)| (name, value.as_slice())).into_iter().chain(repeated);
    let options =
        options.flat_map(|(name, values)| values.iter().map(move |value| format!("{name} {value}"))).collect();
    let facts = [
        version(Side::Before),
        version(Side::After),
        ("Started with", options),
        ("Environment", recipe.environment.clone()),
        ("Found by", vec![format!("Patchwalk {}, seed {}", about.version, about.settings.seed)]),
    ];
    facts.into_iter().filter(|(_, lines)| lines.iter().any(|line| !line.is_empty())).collect()
}

/// It has nothing in it but the id, because people paste it into a shell.
pub fn replay_command(finding: &Finding, about: &RunInfo) -> String {
    let id: String = finding.id.chars().filter(char::is_ascii_hexdigit).collect();
    let versions = match (&about.recipe.demo, &about.recipe.patch) {
        (Some(_), _) => "",
        (None, Some(_)) => " OLD --patch PATCH",
        (None, None) => " OLD NEW",
    };
    format!("patchwalk replay report.html {id}{versions}")
}

fn member(member: &Member) -> String {
    let shown = values::of_member(member);
    let shown =
        shown.map(|text| if text.is_empty() { "nothing".to_owned() } else { wording::clip(&text, LONGEST_VALUE) });
    let (name, property) = (wording::member(member), values::property(&member.property));
    format!("- {}", markdown(&format!("{name}, {property}: {} → {}", shown.before, shown.after)))
}

pub fn in_markdown(finding: &Finding, summary: &Summary, comment: &str) -> String {
    let (steps, shown) = (finding.steps_by_hand(), values::of_finding(finding));
    let steps = steps.iter().zip(2..).map(|(step, number)| format!("\n{number}. {}", markdown(&capitalise(step))));
    let value = |text: &str| if text.trim().is_empty() { "Nothing.".to_owned() } else { fenced(text) };
    let fact = |name: &str, text: &str| (!text.is_empty()).then(|| format!("- {name}: {}", markdown(text)));
    let facts = [
        fact("Severity", &format!("{}. {}", finding.severity, wording::severity(finding.severity))),
        fact("Window", &finding.window),
        fact("Widget", &finding.widget),
        fact("Property", values::property(&finding.property)),
        fact("Recurrence", &wording::recurrence(finding, summary)),
        fact("Lifetime", wording::lifetime(finding)),
    ];
    let notes = finding.notes.iter().map(|note| format!("- {}: {}", markdown(&note.source), markdown(&note.text)));
    let recipe = recipe(&summary.about).into_iter().filter_map(|(name, lines)| fact(name, &lines.join("; ")));
    let code = finding.code.iter().zip(1..).map(|(name, number)| format!("{number}. {}", markdown(name)));
    let details = [&finding.detail].into_iter().chain(&finding.basis.messages);
    let details = details.filter(|text| !text.is_empty()).map(|text| fenced(text));
    // The only member is the finding itself.
    let members = if finding.members.len() > 1 { finding.members.iter() } else { [].iter() };
    let obsolete = finding.obsolete.iter().map(|test| format!("- {}", markdown(&capitalise(test))));
    let shortcut = (1..).zip(&finding.basis.shortcut);
    let shortcut = shortcut.map(|(number, step)| format!("{number}. {}", markdown(&capitalise(step))));
    let sections = [
        ("Steps to reproduce", format!("1. Start the application{}", steps.collect::<String>())),
        ("Fewer steps, which were not tried", shortcut.collect::<Vec<_>>().join("\n")),
        ("Expected, as in the old version", value(&shown.before)),
        ("Actual, in the new version", value(&shown.after)),
        ("Details", details.collect::<Vec<_>>().join("\n\n")),
        ("What happened to each part", members.map(member).collect::<Vec<_>>().join("\n")),
        ("Changed functions that ran on the way, the likeliest first", code.collect::<Vec<_>>().join("\n")),
        ("Tests that can no longer run", obsolete.collect::<Vec<_>>().join("\n")),
        ("Comment", comment.lines().map(markdown).collect::<Vec<_>>().join("\n")),
        ("About it", facts.into_iter().flatten().collect::<Vec<_>>().join("\n")),
        ("Release notes that may explain it", notes.collect::<Vec<_>>().join("\n")),
        ("What was tested", recipe.collect::<Vec<_>>().join("\n")),
        ("To replay it from the report", fenced(&replay_command(finding, &summary.about))),
    ];
    let sections = sections.iter().filter(|(_, text)| !text.is_empty());
    sections.fold(format!("# {}\n", markdown(&finding.title)), |page, (name, text)| {
        format!("{page}\n## {name}\n\n{text}\n")
    })
}
