//! A bundle of each format that was ever released must open in every later release.

use patchwalk_core::{Bundle, Lifetime, Severity, Verdict};

/// Recorded by `patchwalk demo --coverage event`. Never record it again.
#[test]
fn format_1_opens_whole() {
    let bundle = Bundle::open(include_bytes!("formats/1.pwalk")).unwrap();
    let summary = bundle.judge(bundle.oracle());
    let findings =
        summary.findings.iter().map(|found| (found.id.as_str(), found.severity, found.lifetime, found.steps.len()));
    let expected = [
        ("2ac002daafef", Severity::Broken, Lifetime::Persistent, 2),
        ("ecd09011f943", Severity::Changed, Lifetime::Transient, 2),
        ("950e1e356a91", Severity::Info, Lifetime::Persistent, 0),
    ];
    assert_eq!(findings.collect::<Vec<_>>(), expected);
    assert_eq!((summary.verdict, summary.steps, summary.coverage.events.covered), (Verdict::Regressed, 62, 14));
}
