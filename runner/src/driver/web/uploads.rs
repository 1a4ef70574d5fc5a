//! The files that a file chooser is answered with.

use std::path::Path;
use std::{fs, io};

use crate::sandbox::CHANNEL;

/// One blue pixel.
const PNG: &[u8] = b"\x89PNG\x0d\x0a\x1a\x0a\0\0\0\x0dIHDR\0\0\0\x01\0\0\0\x01\x08\x02\0\0\0\x90wS\xde\
    \0\0\0\x0cIDATx\x9cc\x30N\x3b\x03\0\x02\x35\x01f\x8a\x92D\x32\0\0\0\0IEND\xaeB\x60\x82";

/// A name, the word by which an `accept` attribute asks for it, a type and the content. The first is the usual one.
pub(super) const SAMPLES: &[(&str, &str, &str, &[u8])] = &[
    ("sample.txt", "txt", "text/plain", b"sample\n"),
    ("sample.csv", "csv", "text/csv", b"name,amount\nsample,12\n"),
    ("sample.json", "json", "application/json", b"{\"name\": \"sample\", \"amount\": 12}\n"),
    ("sample.xml", "xml", "text/xml", b"<?xml version=\"1.0\"?>\n<sample amount=\"12\"/>\n"),
    ("sample.png", "png", "image/png", PNG),
];

pub(super) fn write_samples(channel: &Path) -> io::Result<()> {
    SAMPLES.iter().try_for_each(|(name, .., content)| {
        fs::write(channel.join(name), content)?;
        // Pages show a file's date.
        fs::File::open(channel.join(name))?.set_modified(std::time::UNIX_EPOCH)
    })
}

/// The path in the sandbox of the sample that suits a field's `accept` attribute.
pub(super) fn sample_for(accept: &str) -> String {
    let accept = accept.to_lowercase().replace("image/", "png ");
    let (name, ..) = SAMPLES.iter().find(|(_, word, ..)| accept.contains(word)).unwrap_or(&SAMPLES[0]);
    format!("{CHANNEL}/{name}")
}
