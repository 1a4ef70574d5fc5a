//! What an application has put out, as a text that can be compared and read.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;
use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

use flate2::read::GzDecoder;
use patchwalk_core::state::Key;
use regex::bytes::Regex;
use rustix::fs::{Mode, OFlags};
use sha2::{Digest, Sha256};
use zip::ZipArchive;

const MAX_BYTES_READ: u64 = 32 << 20;
const LONGEST_TEXT: usize = 32_000;
const MAX_MEMBERS: usize = 100;
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// The date of the run in ISO's form, and the time after it. Other forms are learned as noise.
static NOW: LazyLock<Regex> = LazyLock::new(|| {
    let days = [SystemTime::now(), SystemTime::now() + DAY].map(|day| humantime::format_rfc3339(day).to_string());
    let days = days.map(|day| day[..10].replace('-', "-?")).join("|");
    Regex::new(&format!(r"({days})([T _-]?[0-9]{{2}}(:?[0-9]{{2}}){{1,2}}([.,][0-9]+)?)?")).expect("it is a pattern")
});

/// Gives none for anything but a plain file. A link in a sandbox would lead to the host's files.
pub(crate) fn of_file(path: &Path) -> Option<String> {
    let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let file = File::from(rustix::fs::open(path, flags, Mode::empty()).ok()?);
    file.metadata().ok()?.is_file().then(|| of_bytes(&bytes_of(file)))
}

pub(crate) fn of_bytes(bytes: &[u8]) -> String {
    let whole = match ZipArchive::new(Cursor::new(bytes)) {
        Ok(archive) => of_archive(archive),
        Err(_) if bytes.starts_with(b"\x1f\x8b") => plain(&bytes_of(GzDecoder::new(bytes))),
        Err(_) => plain(bytes),
    };
    bounded(&String::from_utf8_lossy(&NOW.replace_all(whole.as_bytes(), b"(now)")), LONGEST_TEXT)
}

/// The beginning of a long text, and a hash that stands for the rest.
pub(crate) fn bounded(text: &str, longest: usize) -> String {
    match text.split_at(text.floor_char_boundary(longest)) {
        (whole, "") => whole.to_owned(),
        (start, rest) => format!("{start}… #{}", Key::of(rest).short()),
    }
}

/// Office documents are archives, whose packing and dates say nothing.
fn of_archive(mut archive: ZipArchive<Cursor<&[u8]>>) -> String {
    let mut names = Vec::from_iter(archive.file_names().filter(|name| !name.ends_with('/')).map(str::to_owned));
    names.sort();
    let mut room = MAX_BYTES_READ;
    let member = |name: &String| {
        let bytes = archive.by_name(name).map(|member| bytes_of(member.take(room))).unwrap_or_default();
        room -= bytes.len() as u64;
        format!("[{name}]\n{}\n", plain(&bytes))
    };
    names.iter().take(MAX_MEMBERS).map(member).collect()
}

fn plain(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(text) if !text.contains('\0') => text.to_owned(),
        _ => format!("{} bytes with the hash {:x}", bytes.len(), Sha256::digest(NOW.replace_all(bytes, b""))),
    }
}

/// Of what is damaged, the part that can be read.
fn bytes_of(source: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = source.take(MAX_BYTES_READ).read_to_end(&mut bytes);
    bytes
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use zip::write::SimpleFileOptions;
    use zip::{CompressionMethod, ZipWriter};

    use super::*;

    #[test]
    fn only_the_time_of_the_run_is_left_out() {
        let text = format!(
            "<saved>{}</saved> <taken>2001-02-03T04:05:06Z</taken>",
            humantime::format_rfc3339(SystemTime::now())
        );
        assert_eq!(of_bytes(text.as_bytes()), "<saved>(now)Z</saved> <taken>2001-02-03T04:05:06Z</taken>");
    }

    #[test]
    fn an_archive_is_its_members_however_they_were_packed() {
        let packed = |method, names: [&str; 2]| {
            let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
            for name in names {
                archive.start_file(name, SimpleFileOptions::default().compression_method(method)).unwrap();
                archive.write_all(name.to_uppercase().as_bytes()).unwrap();
            }
            of_bytes(&archive.finish().unwrap().into_inner())
        };
        assert_eq!(packed(CompressionMethod::Stored, ["a", "b"]), "[a]\nA\n[b]\nB\n");
        assert_eq!(packed(CompressionMethod::Deflated, ["b", "a"]), "[a]\nA\n[b]\nB\n");
    }

    #[test]
    fn a_difference_past_the_end_of_what_is_kept_still_shows() {
        let [one, other] = ["1", "2"].map(|end| of_bytes(("é".repeat(LONGEST_TEXT) + end).as_bytes()));
        assert!(one != other && one.len() < LONGEST_TEXT + 20);
    }
}
