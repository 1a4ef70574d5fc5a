//! The text of office documents and PDFs. Their bytes differ with every version that writes them, and every time.

use std::panic;

use roxmltree::{Document, Node};

/// The members of OpenDocument and Office Open XML files that hold what was written.
const CONTENT: [&str; 13] = [
    "content.xml",
    "styles.xml",
    "Object ",
    "word/document",
    "word/header",
    "word/footer",
    "word/footnotes",
    "word/endnotes",
    "word/comments",
    "xl/worksheets/sheet",
    "xl/sharedStrings",
    "ppt/slides/slide",
    "ppt/notesSlides/notes",
];
const PICTURES: [&str; 2] = ["Pictures/", "/media/"];
const LINES: [&str; 5] = ["p", "h", "si", "row", "table-row"];
const CELLS: [&str; 6] = ["c", "table-cell", "tab", "s", "br", "line-break"];

pub(super) fn is_of_an_office(members: &[String]) -> bool {
    let has = |name: &str| members.iter().any(|member| member == name);
    has("[Content_Types].xml") || (has("mimetype") && has("content.xml"))
}

pub(super) fn is_content(member: &str) -> bool {
    CONTENT.iter().any(|beginning| member.starts_with(beginning))
        || PICTURES.iter().any(|folder| member.contains(folder))
}

/// A line for each paragraph or row, however its text is split into runs.
pub(super) fn of_xml(bytes: &[u8]) -> Option<String> {
    let (document, mut text) = (Document::parse(str::from_utf8(bytes).ok()?).ok()?, String::new());
    // Number formats have texts too.
    let is_a_style = |node: Node<'_, '_>| node.tag_name().name().ends_with("-style");
    for node in document.descendants() {
        let is_in_a_cell = || node.parent().is_some_and(|parent| parent.tag_name().name() == "table-cell");
        match node.tag_name().name() {
            name if LINES.contains(&name) && !is_in_a_cell() => text.push('\n'),
            name if CELLS.contains(&name) => text.push(' '),
            "v" | "f" => text.push(' '),
            _ if node.is_text() && !node.ancestors().any(is_a_style) => text.extend(node.text()),
            _ => {}
        }
    }
    Some(tidy(&text))
}

/// Each page's text, and how many pictures it has. There is none for a file of drawings alone.
pub(super) fn of_pdf(bytes: &[u8]) -> Option<String> {
    let read = || {
        let document = lopdf::Document::load_mem(bytes).ok()?;
        let pages = document.get_pages().into_iter().map(|(number, id)| {
            let pictures = document.get_page_images(id).map_or(0, |pictures| pictures.len());
            Some((format!("[page {number}, {pictures} pictures]"), tidy(&document.extract_text(&[number]).ok()?)))
        });
        let pages: Vec<_> = pages.collect::<Option<_>>()?;
        let has_text = pages.iter().any(|(_, text)| !text.is_empty());
        has_text.then(|| pages.iter().map(|(heading, text)| format!("{heading}\n{text}\n")).collect())
    };
    bytes.starts_with(b"%PDF-").then(|| panic::catch_unwind(read).ok()?)?
}

fn tidy(text: &str) -> String {
    let lines = text.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" "));
    Vec::from_iter(lines.filter(|line| !line.is_empty())).join("\n")
}

#[cfg(test)]
mod tests {
    use std::io::{Cursor, Write};

    use lopdf::{Stream, dictionary};
    use zip::ZipWriter;
    use zip::write::SimpleFileOptions;

    use crate::content::of_bytes;

    fn letter(body: &str, writer: &str) -> String {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        let (content, meta) = (format!("<text>{body}</text>"), format!("<generator>{writer}</generator>"));
        for (name, text) in [("mimetype", "text"), ("content.xml", &content), ("meta.xml", &meta)] {
            archive.start_file(name, SimpleFileOptions::default()).unwrap();
            archive.write_all(text.as_bytes()).unwrap();
        }
        of_bytes(&archive.finish().unwrap().into_inner())
    }

    #[test]
    fn an_office_document_is_its_text_whoever_wrote_it() {
        let old = letter("<p style='P1'>Dear Ada</p><p>Thanks</p>", "Writer 7.4");
        assert_eq!(old, letter("<p style='P7'>Dear <span>A</span>da</p><p>Thanks</p>", "Writer 7.5"));
        assert_eq!(old, "[content.xml]\nDear Ada\nThanks\n");
    }

    fn pdf(text: &str, producer: &str) -> Vec<u8> {
        let mut document = lopdf::Document::with_version("1.5");
        let pages = document.new_object_id();
        let font = dictionary! {"Type" => "Font", "Subtype" => "Type1", "BaseFont" => "Courier", "Encoding" => "WinAnsiEncoding"};
        let resources = dictionary! {"Font" => dictionary! {"F1" => document.add_object(font)}};
        let contents = document.add_object(Stream::new(dictionary! {}, format!("BT /F1 9 Tf ({text}) Tj ET").into()));
        let page = document.add_object(
            dictionary! {"Type" => "Page", "Parent" => pages, "Contents" => contents, "Resources" => resources},
        );
        document
            .objects
            .insert(pages, dictionary! {"Type" => "Pages", "Kids" => vec![page.into()], "Count" => 1}.into());
        let root = document.add_object(dictionary! {"Type" => "Catalog", "Pages" => pages, "Producer" => producer});
        document.trailer.set("Root", root);
        let mut file = Vec::new();
        document.save_to(&mut file).unwrap();
        file
    }

    #[test]
    fn a_pdf_is_its_text_whoever_wrote_it() {
        assert_eq!(of_bytes(&pdf("Total 12", "One")), of_bytes(&pdf("Total 12", "Another")));
        assert!(of_bytes(&pdf("Total 13", "One")).contains("Total 13"));
    }

    #[test]
    fn a_damaged_document_is_still_told_from_others() {
        crate::damage::check(&String::from_utf8_lossy(&pdf("Total 12", "One")), |text| {
            assert_eq!(of_bytes(text.as_bytes()).is_empty(), text.is_empty());
        });
    }
}
