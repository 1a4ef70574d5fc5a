//! The demo's two versions of Notes. Their classes travel in the agent's jar, so that building needs no JDK.

use std::fs::File;
use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::Result;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::driver::AGENT_JAR;
use crate::sandbox::Scratch;

pub(crate) struct Jars {
    pub before: String,
    pub after: String,
    _folder: Scratch,
}

impl Jars {
    pub fn unpack() -> Result<Self> {
        let folder = Scratch::new()?;
        Ok(Self { before: jar(folder.path(), "1.0")?, after: jar(folder.path(), "1.1")?, _folder: folder })
    }
}

fn jar(folder: &Path, version: &str) -> Result<String> {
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
    Ok(path.to_string_lossy().into_owned())
}
