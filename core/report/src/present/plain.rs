//! The verdict and the findings as HTML that needs neither a script nor WebAssembly.

use super::escape::html as escape;
use super::values;
use super::wording::{self, clip};
use crate::findings::Review;
use crate::state::words::capitalise;
use crate::{Finding, Summary};

const LONGEST_VALUE: usize = 600;

pub(super) fn html(summary: &Summary, review: &Review) -> String {
    let untested = summary.untested.iter().map(|untested| format!("not tested: {}", untested.why));
    let caveats = summary.unfinished.iter().cloned().chain(untested);
    let caveats: String = caveats.map(|caveat| format!("<li>{}.</li>", escape(&capitalise(&caveat)))).collect();
    let listed = if summary.about.excerpt.is_some() { usize::MAX } else { summary.findings.len() };
    let findings: String = summary.all_findings().take(listed).map(|one| finding(one, summary, review)).collect();
    format!(
        r#"<main id="plain">
<p id="status" role="status">This is the plain form of the report. The whole needs JavaScript and WebAssembly, but no network.</p>
<section class="verdict {}"><h1>{}</h1><p><b>{}</b></p><p>Tested {}</p><ul class="reasons">{caveats}</ul></section>
{findings}</main>"#,
        summary.verdict,
        escape(&summary.headline()),
        escape(&wording::subjects(&summary.about)),
        wording::extent(summary),
    )
}

fn finding(finding: &Finding, summary: &Summary, review: &Review) -> String {
    let (remark, shown) = (review.of(&finding.id), values::of_finding(finding));
    let facts = [
        ("Window", finding.window.as_str()),
        ("Old version", &shown.before),
        ("New version", &shown.after),
        ("Recurrence", &wording::recurrence(finding, summary)),
        ("Release notes", finding.notes.first().map_or("", |note| &note.text)),
        ("Accepted", &finding.reason),
        ("Marked as", remark.mark.map_or("", |mark| mark.words())),
        ("Comment", &remark.comment),
        ("Id", &finding.id),
    ];
    let fact =
        |(name, value): &(&str, &str)| format!("<dt>{name}</dt><dd>{}</dd>", escape(&clip(value, LONGEST_VALUE)));
    let facts: String = facts.iter().filter(|(_, value)| !value.is_empty()).map(fact).collect();
    let steps: String =
        finding.steps_by_hand().iter().map(|step| format!("<li>{}</li>", escape(&capitalise(step)))).collect();
    format!(
        "<article class=\"card padded\"><h2><span class=\"badge {0}\">{0}</span> {1}</h2>\
         <ol class=\"steps\">{steps}</ol><dl>{facts}</dl></article>\n",
        finding.severity,
        escape(&finding.title),
    )
}
