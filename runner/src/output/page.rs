//! `report.html`: the viewer, with a bundle inside.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use patchwalk_core::Oracle;

const SHELL: &str = include_str!("../../../www/page.html");
const STYLE: &str = include_str!("../../../www/style.css");
const VIEWER: &str = include_str!("../../../www/viewer.built.html");

/// What stands just before the bundle in the shell.
const BUNDLE_TAG_END: &[u8] = br#" id="bundle">"#;

/// One self-contained page, which opens with `oracle`.
pub(crate) fn render(bundle: &[u8], oracle: Oracle) -> String {
    let slots = [
        ("{{style}}", STYLE),
        ("{{viewer}}", VIEWER),
        ("{{oracle}}", &oracle.to_string()),
        ("{{bundle}}", &STANDARD.encode(bundle)),
    ];
    let (mut page, mut rest) = (String::new(), SHELL);
    for (slot, content) in slots {
        let (head, tail) = rest.split_once(slot).expect("the shell has each slot, in this order");
        page.extend([head, content]);
        rest = tail;
    }
    page + rest
}

/// The bundle inside a report, even if a mail program or an editor has changed its line ends.
pub(crate) fn embedded_bundle(page: &[u8]) -> Option<Vec<u8>> {
    let text = page.strip_prefix("\u{feff}".as_bytes()).unwrap_or(page);
    if !text.trim_ascii_start().starts_with(b"<") {
        return None;
    }
    let tag = text.windows(BUNDLE_TAG_END.len()).rposition(|window| window == BUNDLE_TAG_END)?;
    let content = text[tag + BUNDLE_TAG_END.len()..].iter().copied().take_while(|byte| *byte != b'<');
    STANDARD.decode(content.filter(|byte| !byte.is_ascii_whitespace()).collect::<Vec<_>>()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const BUNDLE: &[u8] = b"PK\x03\x04 </script> \xff\x00";

    #[test]
    fn a_page_gives_its_bundle_back() {
        assert_eq!(embedded_bundle(render(BUNDLE, Oracle::default()).as_bytes()).as_deref(), Some(BUNDLE));
    }

    #[test]
    fn saved_again_with_crlf_and_a_bom() {
        let page = render(BUNDLE, Oracle::default()).replace(r#"id="bundle">UEsD"#, "id=\"bundle\">\nUEsD\n");
        let page = format!("\u{feff}{}", page.replace('\n', "\r\n"));
        assert_eq!(embedded_bundle(page.as_bytes()).as_deref(), Some(BUNDLE));
    }

    #[test]
    fn other_files_hold_no_bundle() {
        assert_eq!(embedded_bundle(BUNDLE), None);
        assert_eq!(embedded_bundle(b"<!doctype html><p>Hello"), None);
    }
}
