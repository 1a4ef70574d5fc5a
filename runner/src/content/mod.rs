//! What an application has put out, as a text that can be compared and read.

mod documents;

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;
use std::sync::LazyLock;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use flate2::read::GzDecoder;
use patchwalk_core::state::Key;
use regex::bytes::{Captures, Regex};
use rustix::fs::{Mode, OFlags};
use sha2::{Digest, Sha256};
use zip::ZipArchive;

const MAX_BYTES_READ: u64 = 32 << 20;
const LONGEST_TEXT: usize = 1 << 20;
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// A date in ISO's form, and the time after it, but not a number in the next column. Other forms are learned as noise.
static MOMENT: LazyLock<Regex> = LazyLock::new(|| {
    let time = r"[T _-][0-9]{2}:[0-9]{2}(:[0-9]{2}(\.[0-9]+)?)?|[T_-]?[0-9]{6}(\.[0-9]+)?|[T_-][0-9]{4}";
    Regex::new(&format!(r"([0-9]{{4}})-?([0-9]{{2}})-?([0-9]{{2}})({time})?([0-9]*)")).expect("it is a pattern")
});

/// The days that an application may take for today, as in `20301231`.
struct Days(Vec<String>);

impl Days {
    fn from(starts: &[SystemTime]) -> Self {
        let day = |moment: SystemTime| humantime::format_rfc3339(moment).to_string()[..10].replace('-', "");
        Self(starts.iter().flat_map(|start| [day(*start), day(*start + DAY)]).collect())
    }

    fn mask(&self, bytes: &[u8], mark: &[u8]) -> Vec<u8> {
        let masked = MOMENT.replace_all(bytes, |found: &Captures<'_>| {
            let day = [&found[1], &found[2], &found[3]].concat();
            let is_now = self.0.iter().any(|own| own.as_bytes() == day) && found[8].is_empty();
            if is_now { mark.to_vec() } else { found[0].to_vec() }
        });
        masked.into_owned()
    }
}

/// Gives none for anything but a plain file. A link in a sandbox would lead to the host's files.
pub(crate) fn of_file(path: &Path) -> Option<String> {
    read(path).map(|bytes| of_bytes(&bytes))
}

/// The same, for a page whose clock was set to a time in seconds since 1970. Its server has the real one.
pub(crate) fn of_file_at(path: &Path, clock: u64) -> Option<String> {
    let days = Days::from(&[UNIX_EPOCH + Duration::from_secs(clock), SystemTime::now()]);
    read(path).map(|bytes| on_days(&bytes, &days))
}

pub(crate) fn of_bytes(bytes: &[u8]) -> String {
    on_days(bytes, &Days::from(&[SystemTime::now()]))
}

fn read(path: &Path) -> Option<Vec<u8>> {
    let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let file = File::from(rustix::fs::open(path, flags, Mode::empty()).ok()?);
    file.metadata().ok()?.is_file().then(|| bytes_of(file))
}

fn on_days(bytes: &[u8], days: &Days) -> String {
    let whole = match ZipArchive::new(Cursor::new(bytes)) {
        Ok(archive) => of_archive(archive, days),
        Err(_) if bytes.starts_with(b"\x1f\x8b") => plain(&bytes_of(GzDecoder::new(bytes)), days),
        Err(_) => documents::of_pdf(bytes).unwrap_or_else(|| plain(bytes, days)),
    };
    bounded(&String::from_utf8_lossy(&days.mask(whole.as_bytes(), b"(now)")), LONGEST_TEXT)
}

/// The beginning of a long text, and a hash that stands for the rest.
pub(crate) fn bounded(text: &str, longest: usize) -> String {
    match text.split_at(text.floor_char_boundary(longest)) {
        (whole, "") => whole.to_owned(),
        (start, rest) => format!("{start}… #{}", Key::of(rest).short()),
    }
}

/// How an archive was packed, and when, says nothing.
fn of_archive(mut archive: ZipArchive<Cursor<&[u8]>>, days: &Days) -> String {
    let mut names = Vec::from_iter(archive.file_names().filter(|name| !name.ends_with('/')).map(str::to_owned));
    names.sort();
    let is_document = documents::is_of_an_office(&names);
    names.retain(|name| !is_document || documents::is_content(name));
    let mut room = MAX_BYTES_READ;
    let member = |name: &String| {
        let (bytes, sum) = archive
            .by_name(name)
            .map(|member| (member.crc32(), member))
            .map(|(sum, member)| (bytes_of(member.take(room)), sum))
            .unwrap_or_default();
        room -= bytes.len() as u64;
        let text = is_document.then(|| documents::of_xml(&bytes)).flatten();
        let text =
            text.unwrap_or_else(|| if room == 0 { format!("the checksum {sum:x}") } else { plain(&bytes, days) });
        format!("[{name}]\n{text}\n")
    };
    names.iter().map(member).collect()
}

fn plain(bytes: &[u8], days: &Days) -> String {
    match str::from_utf8(bytes) {
        Ok(text) if !text.contains('\0') => text.to_owned(),
        _ => format!("{} bytes with the hash {:x}", bytes.len(), Sha256::digest(days.mask(bytes, b""))),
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
    fn the_applications_clock_is_masked_and_nothing_beside_it() {
        let days = Days::from(&[UNIX_EPOCH + DAY * 365]);
        let masked = |text: &str| on_days(text.as_bytes(), &days);
        assert_eq!(masked("1971-01-01 12:00:59,450,EUR"), "(now),450,EUR");
        assert_eq!(masked("1971-01-01 1250 kg, order 1971010177"), "(now) 1250 kg, order 1971010177");
        assert_eq!(masked("log_19710101T120059.txt"), "log_(now).txt");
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
