//! Builds the applications' jars.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use walkdir::WalkDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::shared::once_in_a_run;
use super::{output_of, tool};

const APPS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/apps");

/// One start of the compiler serves all the applications.
static CLASSES: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(|| {
    let options = ["-J-XX:TieredStopAtLevel=1", "--release", "8", "-Xlint:all,-options", "-Werror", "-d"];
    let compile = |folder: &Path| {
        drop(output_of(Command::new(tool("javac")).args(options).arg(folder).args(files(Path::new(APPS)))))
    };
    let class = |path: PathBuf| (path.file_name().unwrap().to_str().unwrap().to_owned(), fs::read(path).unwrap());
    once_in_a_run("classes", compile, |folder| files(folder).map(class).collect())
});

pub fn jar(app: &str, patch: &str) -> Vec<u8> {
    let source = files(&Path::new(APPS).join(app)).next().unwrap();
    let resources = [
        ("META-INF/MANIFEST.MF", "Manifest-Version: 1.0\nMain-Class: App\n"),
        ("class.txt", source.file_stem().unwrap().to_str().unwrap()),
        ("patch.txt", patch),
    ];
    let classes = CLASSES.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice()));
    let mut jar = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in resources.map(|(name, text)| (name, text.as_bytes())).into_iter().chain(classes) {
        jar.start_file(name, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored)).unwrap();
        jar.write_all(bytes).unwrap();
    }
    jar.finish().unwrap().into_inner()
}

pub fn files(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path)
}
