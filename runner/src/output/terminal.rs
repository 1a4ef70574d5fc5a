use std::path::Path;

use patchwalk_core::present::wording::clip;
use patchwalk_core::{Finding, Summary};

use super::{caveats, deeds, extent, subjects};

const FINDINGS_SHOWN: usize = 10;
const NOTE_LENGTH: usize = 100;

pub(crate) fn line_of(finding: &Finding) -> String {
    format!("  {:7}  {}  {}", finding.severity, finding.id, finding.title)
}

pub(super) fn render(summary: &Summary, report: &Path) -> String {
    let mut lines = vec![subjects(&summary.about), format!("{}: {}", summary.verdict, summary.headline())];
    if !summary.findings.is_empty() {
        lines.push(String::new());
    }
    for finding in summary.findings.iter().take(FINDINGS_SHOWN) {
        let mark = if finding.accepted { " (accepted)" } else { "" };
        lines.push(line_of(finding) + mark);
        lines.extend(finding.code.first().map(|name| format!("{:25}suspected: {}", "", clip(name, NOTE_LENGTH))));
        lines.extend(
            finding.notes.first().map(|note| format!("{:25}{}: {}", "", note.source, clip(&note.text, NOTE_LENGTH))),
        );
    }
    if summary.findings.len() > FINDINGS_SHOWN {
        lines.push(format!("  … and {} more", summary.findings.len() - FINDINGS_SHOWN));
    }
    lines.push(String::new());
    lines.extend(deeds(summary));
    lines.push(format!("Tested {}", extent(summary)));
    lines.extend(caveats(summary));
    lines.push(format!("Report: {}", report.display()));
    lines.join("\n")
}
