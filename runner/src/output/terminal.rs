use std::path::Path;

use patchwalk_core::Summary;

use super::{caveats, extent, subjects};

const FINDINGS_SHOWN: usize = 10;

pub(super) fn render(summary: &Summary, report: &Path) -> String {
    let mut lines = vec![subjects(summary), format!("{}: {}", summary.verdict, summary.headline())];
    if !summary.findings.is_empty() {
        lines.push(String::new());
    }
    for finding in summary.findings.iter().take(FINDINGS_SHOWN) {
        lines.push(format!("  {:7}  {}  {}", finding.severity, finding.id, finding.title));
    }
    if summary.findings.len() > FINDINGS_SHOWN {
        lines.push(format!("  … and {} more", summary.findings.len() - FINDINGS_SHOWN));
    }
    lines.extend([String::new(), format!("Tested {}", extent(summary))]);
    lines.extend(caveats(summary));
    lines.push(format!("Report: {}", report.display()));
    lines.join("\n")
}
