//! Reads and rewrites the files that the user has named.

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::Result;
use chardetng::EncodingDetector;
use encoding_rs::UTF_8;

use crate::failure::Failure;

const BYTES_FOR_A_GUESS: usize = 1 << 16;

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// A text file that the user has named, of at most so many MiB. It has no byte order mark, and no line ends in CR.
pub(crate) fn text_of(path: &Path, most_mebibytes: u64) -> Result<String, Failure> {
    let refuse = |cause: String| {
        let help = "give a text file in UTF-8, or in UTF-16 with a byte order mark";
        Failure::new(format!("cannot read {}: {cause}", path.display()), help)
    };
    let bytes = bytes_of(path, most_mebibytes).map_err(|error| refuse(error.to_string()))?;
    match UTF_8.decode(&bytes) {
        (text, _, false) if !text.contains('\0') => Ok(text.replace("\r\n", "\n").replace('\r', "\n")),
        _ => Err(refuse(format!("it seems to be in {}", encoding_of(&bytes)))),
    }
}

/// A guess, for a message.
fn encoding_of(bytes: &[u8]) -> &'static str {
    match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] | [_, 0, 0, 0, ..] | [0, 0, 0, ..] => "UTF-32",
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => "UTF-16 that is damaged",
        [_, 0, ..] | [0, ..] => "UTF-16 without a byte order mark",
        _ if bytes.contains(&0) => "a binary format, or in UTF-16 without a byte order mark",
        _ => {
            let mut detector = EncodingDetector::new();
            let start = encoding_rs::Encoding::ascii_valid_up_to(bytes);
            detector.feed(&bytes[..bytes.len().min(start + BYTES_FOR_A_GUESS)], false);
            detector.guess(None, false).name()
        }
    }
}

/// Replaces a file that people edit, through a link and with its mode. A full disk or a kill leaves the old one.
pub(crate) fn rewrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    if path.exists() && !path.is_file() {
        return fs::write(path, bytes);
    }
    let folder = path.parent().unwrap_or(&path);
    let mut part = tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder)?;
    part.write_all(bytes)?;
    if let Ok(old) = fs::metadata(&path) {
        part.as_file().set_permissions(old.permissions())?;
    }
    Ok(part.persist(&path).map(drop)?)
}

pub(crate) fn bytes_of(path: &Path, most_mebibytes: u64) -> io::Result<Vec<u8>> {
    let (file, most, mut bytes) = (File::open(path)?, most_mebibytes << 20, Vec::new());
    // A pipe tells no size.
    if file.metadata()?.len() > most || file.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        return Err(io::Error::other(format!("it is larger than {most_mebibytes} MiB")));
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "# Größe prüfen\n1. Click button \"Café\"\n";

    fn read(bytes: &[u8]) -> Result<String, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, bytes).unwrap();
        text_of(file.path(), 1).map_err(|failure| failure.to_string())
    }

    #[test]
    fn a_text_reads_the_same_however_it_was_saved() {
        for line_end in ["\n", "\r\n", "\r"] {
            let marked = format!("\u{feff}{}", TEXT.replace('\n', line_end));
            let wide =
                [u16::to_le_bytes, u16::to_be_bytes].map(|bytes| Vec::from_iter(marked.encode_utf16().flat_map(bytes)));
            for bytes in [marked.as_bytes(), &marked.as_bytes()[3..], &wide[0], &wide[1]] {
                assert_eq!(read(bytes).as_deref(), Ok(TEXT));
            }
        }
    }

    #[test]
    fn another_encoding_is_named() {
        let japanese =
            encoding_rs::SHIFT_JIS.encode("# 合計を確認してから、保存ボタンをクリックします\n").0.into_owned();
        for (bytes, name) in [
            (encoding_rs::WINDOWS_1252.encode(TEXT).0.into_owned(), "windows-1252"),
            (japanese, "Shift_JIS"),
            ("click it".encode_utf16().flat_map(u16::to_le_bytes).collect(), "UTF-16 without"),
            ("\u{feff}click".chars().flat_map(|letter| u32::from(letter).to_le_bytes()).collect(), "UTF-32"),
        ] {
            assert!(read(&bytes).unwrap_err().contains(&format!("seems to be in {name}")), "{name}");
        }
    }
}
