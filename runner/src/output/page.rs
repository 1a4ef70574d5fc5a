//! `report.html`: the viewer, with a bundle inside.

use patchwalk_core::Summary;
use patchwalk_core::present::page;

// These are links, by which the files get into the crate's package.
const SHELL: &str = include_str!("../../www/page.html");
const STYLE: &str = include_str!("../../www/style.css");
const VIEWER: &str = include_str!("../../www/viewer.built.html");

pub(crate) fn render(summary: &Summary, bundle: &[u8]) -> String {
    let body = page::body(summary, &summary.about.review, bundle);
    let (mut page, mut rest) = (String::new(), SHELL);
    for (slot, content) in [("{{style}}", STYLE), ("{{viewer}}", VIEWER), ("{{body}}", &body)] {
        let (head, tail) = rest.split_once(slot).expect("the shell has each slot, in this order");
        page.extend([head, content]);
        rest = tail;
    }
    page + rest
}
