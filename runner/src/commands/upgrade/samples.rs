//! Small documents, for applications that `--open` has none for.

use std::io::{Cursor, Write};

use anyhow::Result;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

const TEXT: &str = "A sample\n\nThe quick brown fox jumps over 12 lazy dogs.\nGröße, naïve, Привет.\n";
const PAGE: &str = r#"<!doctype html>
<html lang="en"><meta charset="utf-8"><title>A sample</title>
<h1>A sample</h1><p>The quick brown fox jumps over <b>12</b> lazy dogs.</p>
"#;
const DRAWING: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="240" height="160">
<rect x="20" y="20" width="90" height="70" fill="teal"/><circle cx="170" cy="55" r="35" fill="orange"/>
<text x="20" y="130" font-size="20">A sample</text>
</svg>
"#;
const PARAGRAPHS: &str = r#"<text:h text:outline-level="1">A sample</text:h>
<text:p>The quick brown fox jumps over 12 lazy dogs. Größe, naïve, Привет.</text:p>"#;
const CELLS: &str = r#"<table:table table:name="Sample"><table:table-column table:number-columns-repeated="3"/>
<table:table-row><table:table-cell office:value-type="string"><text:p>Dogs</text:p></table:table-cell>
<table:table-cell office:value-type="float" office:value="12"/><table:table-cell table:formula="of:=[.B1]*4"/>
</table:table-row></table:table>"#;
const SLIDE: &str = r#"<draw:page draw:name="Sample" draw:master-page-name="Default">
<draw:frame svg:x="2cm" svg:y="2cm" svg:width="12cm" svg:height="3cm"><draw:text-box><text:p>A sample</text:p>
</draw:text-box></draw:frame></draw:page>"#;
const OASIS: &str = "urn:oasis:names:tc:opendocument:xmlns";

/// Each one's name and content.
pub(super) fn all() -> Result<[(&'static str, Vec<u8>); 11]> {
    Ok([
        ("sample.txt", TEXT.into()),
        ("sample.html", PAGE.into()),
        ("sample.svg", DRAWING.into()),
        ("sample.png", picture()?),
        ("sample.pdf", pdf()),
        ("sample.wav", sound()),
        ("sample.zip", archive(&[("sample.txt", TEXT)])?),
        ("sample.odt", open_document("text", "text", PARAGRAPHS)?),
        ("sample.ods", open_document("spreadsheet", "spreadsheet", CELLS)?),
        ("sample.odp", open_document("presentation", "presentation", SLIDE)?),
        ("sample.odg", open_document("graphics", "drawing", SLIDE)?),
    ])
}

fn picture() -> Result<Vec<u8>> {
    let pixels = Vec::from_iter((0..160).flat_map(|row| (0..240).flat_map(move |column| [column, row, 128])));
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 240, 160);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(&pixels)?;
    Ok(file)
}

fn pdf() -> Vec<u8> {
    let drawing = "BT /F 24 Tf 72 740 Td (A sample) Tj ET 0 0.5 0.5 rg 72 600 200 100 re f";
    let objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>",
        &format!("<</Length {}>>\nstream\n{drawing}\nendstream", drawing.len()),
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ];
    let (mut file, mut index) = ("%PDF-1.4\n".to_owned(), "0000000000 65535 f \n".to_owned());
    for (number, object) in (1..).zip(objects) {
        index += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    let (size, start) = (objects.len() + 1, file.len());
    format!("{file}xref\n0 {size}\n{index}trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{start}\n%%EOF\n").into()
}

/// A quarter of a second of a tone, in one channel of 8,000 bytes a second.
fn sound() -> Vec<u8> {
    let wave = Vec::from_iter((0..2000).map(|tick| if tick % 20 < 10 { 112_u8 } else { 144 }));
    let chunk = |name: &[u8], content: &[u8]| [name, &(content.len() as u32).to_le_bytes(), content].concat();
    let format = [[1, 0, 1, 0], 8000_u32.to_le_bytes(), 8000_u32.to_le_bytes(), [1, 0, 8, 0]].concat();
    chunk(b"RIFF", &[b"WAVE".to_vec(), chunk(b"fmt ", &format), chunk(b"data", &wave)].concat())
}

fn open_document(kind: &str, element: &str, body: &str) -> Result<Vec<u8>> {
    let media_type = format!("application/vnd.oasis.opendocument.{kind}");
    let content = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<office:document-content office:version="1.2" xmlns:office="{OASIS}:office:1.0" xmlns:text="{OASIS}:text:1.0"
 xmlns:table="{OASIS}:table:1.0" xmlns:draw="{OASIS}:drawing:1.0" xmlns:svg="{OASIS}:svg-compatible:1.0"
 xmlns:of="{OASIS}:of:1.2"><office:body><office:{element}>{body}</office:{element}></office:body>
</office:document-content>"#
    );
    let manifest = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<manifest:manifest manifest:version="1.2" xmlns:manifest="{OASIS}:manifest:1.0">
<manifest:file-entry manifest:full-path="/" manifest:version="1.2" manifest:media-type="{media_type}"/>
<manifest:file-entry manifest:full-path="content.xml" manifest:media-type="text/xml"/>
</manifest:manifest>"#
    );
    archive(&[("mimetype", &media_type), ("content.xml", &content), ("META-INF/manifest.xml", &manifest)])
}

fn archive(members: &[(&str, &str)]) -> Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in members {
        archive.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))?;
        archive.write_all(text.as_bytes())?;
    }
    Ok(archive.finish()?.into_inner())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_office_documents_and_the_pdf_can_be_read() {
        let folder = tempfile::tempdir().unwrap();
        let readable = all().unwrap().into_iter().filter(|(name, _)| name.contains(".od") || name.ends_with(".pdf"));
        for (name, bytes) in readable {
            std::fs::write(folder.path().join(name), bytes).unwrap();
            let text = crate::content::of_file(&folder.path().join(name)).unwrap();
            assert!(text.contains("A sample") || text.contains("Dogs"), "{name}: {text}");
        }
    }
}
