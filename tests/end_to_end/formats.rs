//! What users have stored with any release must open, whole, in every later one. Never make these files again.

use patchwalk_core::Bundle;
use patchwalk_core::findings::Mark;

use crate::support::Stage;

/// Of `patchwalk demo web --coverage event`, with a review, and without its viewer and its style.
const REPORT_1: &[u8] = include_bytes!("../../core/tests/formats/1.html");
const ACCEPTED_1: &[u8] = include_bytes!("../../core/tests/formats/1.toml");

#[test]
fn report_and_accept_file_of_format_1() {
    let stage = Stage::new();
    stage.write("report.html", REPORT_1);
    stage.write("patchwalk-accepted.toml", ACCEPTED_1);
    let run = stage.run(&["report", "report.html"]);
    let findings = run.findings().into_iter().map(|it| format!("{} {} {}", it.id, it.after, it.accepted));
    let expected = ["618b46337b4c false false", "a626f139c041 About us false", "0e40101a88c5 Delivery: €20 true"];
    assert_eq!(Vec::from_iter(findings), expected);
    assert_eq!(run.summary()["findings"][2]["reason"], "The price has gone up");
    assert_eq!((run.code, run.summary()["steps"].as_u64(), run.coverage("events")), (Some(1), Some(38), [7, 0, 8]));
    assert_eq!(run.evidence().gallery.0.len(), 3);
    let review = Bundle::open(&run.files["run.pwalk"]).unwrap().about().review.of("618b46337b4c");
    assert_eq!((review.mark, review.comment.as_str()), (Some(Mark::Bug), "Nobody can pay"));
}
