use patchwalk_core::present::escape::markdown as escape;
use patchwalk_core::state::words::{self, brief, count};
use patchwalk_core::{Finding, Summary};

use super::{caveats, deeds, extent, subjects};

/// Any more are only counted, so that the page stays short enough for a comment.
const FINDINGS_SHOWN: usize = 30;
/// GitHub takes 65,536 characters.
const LONGEST: usize = 60_000;
const ITEMS_SHOWN: usize = 20;
const STEPS_SHOWN: usize = 12;

pub(super) fn render(summary: &Summary) -> String {
    let mut blocks = vec![
        format!("# Patchwalk: {}", summary.verdict),
        escape(&subjects(&summary.about)),
        format!("**{}**", summary.headline()),
    ];
    blocks.extend(deeds(summary).map(|deeds| escape(&deeds)));
    blocks.push(format!("Tested {}", extent(summary)));
    blocks.extend(caveats(summary).iter().map(|caveat| escape(caveat)));
    blocks.extend(summary.findings.iter().take(FINDINGS_SHOWN).map(finding));
    if summary.findings.len() > FINDINGS_SHOWN {
        blocks.push(format!("`report.html` has {} more.", summary.findings.len() - FINDINGS_SHOWN));
    }
    blocks.extend(list("Files that the patch changed", &summary.patched));
    blocks.extend(list("Exports that came out identical", &summary.identical));
    blocks.extend(list("Skipped", &summary.skipped));
    let mut lengths = blocks.iter().scan(0, |length, block| {
        *length += block.len() + 2;
        Some(*length)
    });
    if let Some(first_too_many) = lengths.position(|length| length > LONGEST) {
        blocks.splice(first_too_many.., ["`report.html` has the rest.".to_owned()]);
    }
    blocks.join("\n\n") + "\n"
}

fn list(heading: &str, items: &[String]) -> Option<String> {
    let mut lines: Vec<_> = items.iter().take(ITEMS_SHOWN).map(|item| format!("- {}", escape(item))).collect();
    if items.len() > ITEMS_SHOWN {
        lines.push(format!("- and {} more", items.len() - ITEMS_SHOWN));
    }
    (!items.is_empty()).then(|| format!("## {heading}\n\n{}", lines.join("\n")))
}

fn finding(finding: &Finding) -> String {
    let status = if finding.confirmed { "" } else { ", not confirmed" };
    let mut lines = vec![format!("## {}: {}", finding.severity, escape(&finding.title)), String::new()];
    lines.push(format!("- Finding `{}`, {}{status}", finding.id, finding.lifetime));
    let facts = [
        ("Window", &finding.window),
        ("Widget", &finding.widget),
        ("Before", &finding.before),
        ("After", &finding.after),
    ];
    lines.extend(
        facts
            .iter()
            .filter(|(_, value)| !value.is_empty())
            .map(|(name, value)| format!("- {name}: {}", escape(&brief(value)))),
    );
    lines.extend(
        (!finding.code.is_empty()).then(|| format!("- Suspected code: {}", escape(&words::list(&finding.code)))),
    );
    lines.extend(finding.accepted.then(|| format!("- Accepted: {}", escape(&finding.reason))));
    lines.extend(finding.notes.iter().map(|note| format!("- From {}: {}", escape(&note.source), escape(&note.text))));
    lines.extend(
        (!finding.obsolete.is_empty())
            .then(|| format!("- It makes {} obsolete", count(finding.obsolete.len(), "test"))),
    );
    lines.push(String::new());
    match finding.steps.len() {
        0 => lines.push("It is there from the start.".to_owned()),
        1..=STEPS_SHOWN => {
            lines.extend(finding.steps.iter().zip(1..).map(|(step, number)| format!("{number}. {}", escape(step))))
        }
        steps => lines.push(format!("`report.html` has its {steps} steps.")),
    }
    lines.join("\n")
}
