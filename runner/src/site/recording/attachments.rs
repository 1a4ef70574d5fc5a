//! The bodies that Playwright keeps in files of their own: beside a HAR file, or with it in a zip.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use crate::files;

/// For the HAR file, and for all bodies together.
const MAX_MIB: u64 = 256;

pub(super) struct Attachments {
    store: Store,
    bytes_left: u64,
}

enum Store {
    Folder(PathBuf),
    Zip(ZipArchive<File>),
}

impl Attachments {
    /// Gives the HAR file's text too.
    pub fn open(path: &Path) -> Result<(String, Self)> {
        let bytes_left = MAX_MIB << 20;
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
            let text = files::text_of(path, MAX_MIB)?;
            let folder = std::path::absolute(path)?.with_file_name(".").canonicalize()?;
            return Ok((text, Self { store: Store::Folder(folder), bytes_left }));
        }
        let zip = ZipArchive::new(File::open(path)?)?;
        let name = zip.file_names().find(|name| name.ends_with(".har")).context("it holds no HAR file")?.to_owned();
        let mut attachments = Self { store: Store::Zip(zip), bytes_left };
        Ok((String::from_utf8(attachments.read(&name)?)?, attachments))
    }

    pub fn read(&mut self, name: &str) -> Result<Vec<u8>> {
        let (missing, mut bytes) = (|| format!("its file {name} is missing"), Vec::new());
        let file: Box<dyn Read> = match &mut self.store {
            Store::Zip(zip) => Box::new(zip.by_name(name).with_context(missing)?),
            Store::Folder(folder) => {
                let path = folder.join(name).canonicalize().with_context(missing)?;
                // A recording may come from anyone, and must not hand a page the user's other files.
                let is_hidden = |inside: &Path| inside.iter().any(|part| part.as_encoded_bytes().starts_with(b"."));
                let is_its_own = path.strip_prefix(folder).is_ok_and(|inside| !is_hidden(inside)) && path.is_file();
                ensure!(is_its_own, "{name} is not a plain file in its folder");
                Box::new(File::open(path)?)
            }
        };
        let length = file.take(self.bytes_left + 1).read_to_end(&mut bytes)? as u64;
        let too_large = || format!("the bodies are larger than {MAX_MIB} MiB");
        self.bytes_left = self.bytes_left.checked_sub(length).with_context(too_large)?;
        Ok(bytes)
    }
}
