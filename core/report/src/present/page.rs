//! The body of `report.html`. The runner writes it, and so does the viewer when it saves a review.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};

use super::plain;
use crate::Summary;
use crate::bundle::{Judgement, RunInfo};
use crate::findings::Review;
use crate::summary::bands::Bands;

/// What the overview, the findings and the tests need, so that they need not wait for a long run to be judged again.
#[derive(Serialize, Deserialize)]
pub struct Front {
    pub judgement: Judgement,
    pub review: Review,
    bands: Arc<Bands>,
}

impl Front {
    pub fn summary(&self, about: &RunInfo) -> Summary {
        Summary { bands: self.bands.clone(), ..self.judgement.summary(about) }
    }

    pub fn parse(json: &[u8]) -> Option<Self> {
        serde_json::from_slice(json).ok()
    }
}

pub fn body(summary: &Summary, review: &Review, bundle: &[u8]) -> String {
    let front = Front { judgement: Judgement::of(summary), review: review.clone(), bands: summary.bands.clone() };
    let front = serde_json::to_vec(&front).expect("it has only texts for keys");
    let data = |id: &str, bytes: &[u8]| {
        format!("<script type=\"application/octet-stream\"{}{}</script>", tag_end(id), STANDARD.encode(bytes))
    };
    format!("<body>\n{}\n{}\n{}\n</body>", plain::html(summary, review), data("front", &front), data("bundle", bundle))
}

/// The bundle that a file is or holds, and the review that a report was saved with.
pub fn unpack(file: Vec<u8>) -> (Vec<u8>, Option<Review>) {
    #[derive(Deserialize)]
    struct Reviewed {
        review: Review,
    }

    let front = embedded(&file, "front").and_then(|json| serde_json::from_slice::<Reviewed>(&json).ok());
    (embedded(&file, "bundle").unwrap_or(file), front.map(|front| front.review))
}

fn tag_end(id: &str) -> String {
    format!(" id=\"{id}\">")
}

/// It is found even if a mail program or an editor has changed the page's line ends.
fn embedded(page: &[u8], id: &str) -> Option<Vec<u8>> {
    let text = page.strip_prefix("\u{feff}".as_bytes()).unwrap_or(page);
    if !text.trim_ascii_start().starts_with(b"<") {
        return None;
    }
    let tag_end = tag_end(id);
    let tag = text.windows(tag_end.len()).rposition(|window| window == tag_end.as_bytes())?;
    let content = text[tag + tag_end.len()..].iter().copied().take_while(|byte| *byte != b'<');
    STANDARD.decode(content.filter(|byte| !byte.is_ascii_whitespace()).collect::<Vec<_>>()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::present::fixtures::evidence_of;
    use crate::summary::judge;

    const BUNDLE: &[u8] = b"PK\x03\x04 </script> \xff\x00";

    #[test]
    fn a_page_gives_its_bundle_and_review_back_however_it_was_saved() {
        let mut review = Review::default();
        review.amend("ab", |remark| remark.comment = r#" id="bundle">AAAA"#.to_owned());
        let clean = body(&judge(&evidence_of("default", &["x"]), &RunInfo::default()), &review, BUNDLE);
        let saved = format!("\u{feff}{}", clean.replace(">UEsD", ">\nUEsD\n").replace('\n', "\r\n"));
        for page in [clean, saved] {
            assert_eq!(unpack(page.into_bytes()), (BUNDLE.to_vec(), Some(review.clone())));
        }
    }

    #[test]
    fn other_files_are_left_as_they_are() {
        for file in [BUNDLE, b"<!doctype html><p>Hello"] {
            assert_eq!(unpack(file.to_vec()), (file.to_vec(), None));
        }
    }
}
