//! The Java demo, Notes. Its classes travel in the agent's jar, so that building needs no JDK.

use std::fs::File;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::driver::AGENT_JAR;

pub(super) fn jar(folder: &Path, version: &str) -> Result<PathBuf> {
    let path = folder.join(format!("notes-{version}.jar"));
    let mut jar = ZipWriter::new(File::create(&path)?);
    jar.start_file("META-INF/MANIFEST.MF", SimpleFileOptions::default())?;
    write!(jar, "Manifest-Version: 1.0\nMain-Class: demo.Notes\n")?;
    jar.start_file("notes-version.txt", SimpleFileOptions::default())?;
    jar.write_all(version.as_bytes())?;
    let mut classes = ZipArchive::new(Cursor::new(AGENT_JAR))?;
    for index in 0..classes.len() {
        let entry = classes.by_index_raw(index)?;
        if entry.name().starts_with("demo/") {
            jar.raw_copy_file(entry)?;
        }
    }
    jar.finish()?;
    Ok(path)
}
