//! What a package says about itself: its version, and the files that may tell what is new in it.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use walkdir::WalkDir;
use zip::ZipArchive;

use super::{file_name, has_extension};

const TELLING_NAMES: [&str; 7] = ["changelog", "changes", "history", "news", "readme", "release", "whatsnew"];
const TEXT_EXTENSIONS: [&str; 6] = ["txt", "md", "markdown", "rst", "debian", "notes"];
/// The newest entries come first, so the rest of a longer file is not missed.
const LONGEST_DOCUMENT: u64 = 4 << 20;
const MAX_DOCUMENTS: usize = 50;

#[derive(Debug, Default)]
pub(crate) struct Release {
    /// Empty if nothing tells it.
    pub version: String,
    /// For people: with a package's epoch and revision, and with what else was updated. Empty if `version` says all.
    pub full_version: String,
    /// Each file's name and text.
    pub documents: Vec<(String, String)>,
    /// The package of each file, by its path below the root.
    pub owners: BTreeMap<PathBuf, String>,
}

impl Release {
    /// `version` is Debian's, as in `1:2.0+dfsg-3`. With no `package`, the documents of all count.
    pub(super) fn of_packages(root: &Path, package: &str, version: &str) -> Self {
        let upstream = version.split_once(':').map_or(version, |(_, rest)| rest).split(['-', '+']).next();
        let documents = documents_in(root, &format!("usr/share/doc/{package}"));
        let full_version = version.to_owned();
        Self { version: upstream.unwrap_or_default().to_owned(), full_version, documents, ..Self::default() }
    }

    /// A package may have in `/lib` what the system has in `/usr/lib`.
    pub(super) fn owner_of(&self, path: &Path) -> Option<String> {
        ["/", "/usr"].iter().find_map(|top| self.owners.get(path.strip_prefix(top).ok()?)).cloned()
    }

    /// For a package that tells nothing but its name.
    pub(super) fn of_name(name: &str) -> Self {
        Self { version: version_in(name), ..Self::default() }
    }

    pub(super) fn of_folder(folder: &Path) -> Self {
        let manifest = fs::read(folder.join("package.json")).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let stated = manifest.and_then(|manifest: serde_json::Value| manifest["version"].as_str().map(str::to_owned));
        let version = stated.unwrap_or_else(|| version_in(&file_name(folder)));
        Self { version, documents: documents_in(folder, ""), ..Self::default() }
    }

    pub(super) fn of_jar(jar: &Path, stated_version: Option<String>) -> Self {
        let version = stated_version.unwrap_or_else(|| version_in(&file_name(jar)));
        let Some(mut archive) = File::open(jar).ok().and_then(|file| ZipArchive::new(file).ok()) else {
            return Self::default();
        };
        let mut names: Vec<_> =
            archive.file_names().filter(|name| is_telling(Path::new(name))).map(str::to_owned).collect();
        names.sort();
        let read = |name: &String| document(Path::new(name), archive.by_name(name).ok()?);
        Self { version, documents: names.iter().take(MAX_DOCUMENTS).filter_map(read).collect(), ..Self::default() }
    }
}

/// Links are not followed, since they may lead to this machine's files.
fn documents_in(root: &Path, folder: &str) -> Vec<(String, String)> {
    let is_on_the_way = |path: &Path| path.starts_with(root.join(folder)) || root.join(folder).starts_with(path);
    let depth = Path::new(folder).components().count() + 2;
    let entries = WalkDir::new(root).max_depth(depth).sort_by_file_name().into_iter();
    let files =
        entries.filter_entry(|entry| is_on_the_way(entry.path())).flatten().filter(|entry| entry.file_type().is_file());
    let telling = files.filter(|file| is_telling(file.path())).take(MAX_DOCUMENTS);
    telling.filter_map(|file| document(file.path(), File::open(file.path()).ok()?)).collect()
}

fn is_telling(path: &Path) -> bool {
    let name = file_name(path).to_lowercase();
    let name = name.trim_end_matches(".gz");
    TELLING_NAMES.iter().any(|telling| name.starts_with(telling))
        && name.rsplit_once('.').is_none_or(|(_, extension)| TEXT_EXTENSIONS.contains(&extension))
}

fn document(path: &Path, file: impl Read) -> Option<(String, String)> {
    let text: Box<dyn Read> = if has_extension(path, "gz") { Box::new(GzDecoder::new(file)) } else { Box::new(file) };
    let mut bytes = Vec::new();
    text.take(LONGEST_DOCUMENT).read_to_end(&mut bytes).ok()?;
    Some((file_name(path).trim_end_matches(".gz").to_owned(), String::from_utf8_lossy(&bytes).into_owned()))
}

/// The dotted number in a name such as `notes-1.2.jar`.
fn version_in(name: &str) -> String {
    let mut numbers =
        name.split(|letter: char| !letter.is_ascii_digit() && letter != '.').map(|number| number.trim_matches('.'));
    numbers.find(|number| number.contains('.')).unwrap_or_default().to_owned()
}
