//! One side's files, and the members of its archives.

use std::fs;
use std::io::{Cursor, Read};
use std::ops::Range;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::sync::Arc;

use zip::ZipArchive;

/// A larger file is compared, but not looked into.
const MAX_FILE_SIZE: u64 = 1 << 30;
/// A member's own word for its size may be that of a zip bomb.
const MAX_INFLATED_SIZE: u64 = 128 << 20;
const BLOCK_SIZE: u64 = 256 << 10;

/// A regular file of one version.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// As a user would look for it. The two sides' files are paired by this.
    pub path: String,
    pub package: Option<String>,
    /// Where it lies on this machine.
    pub stored_at: PathBuf,
    /// Where the application sees it.
    pub seen_at: PathBuf,
}

pub(crate) type Zip = ZipArchive<Cursor<Arc<[u8]>>>;

#[derive(Clone)]
pub(crate) struct Item<'a> {
    /// The file itself, or the outermost archive.
    pub file: &'a File,
    /// `!/` leads into an archive.
    pub path: String,
    pub content: Content<'a>,
}

#[derive(Clone)]
pub(crate) enum Content<'a> {
    Disk,
    Zipped {
        archive: Zip,
        index: usize,
        checksum: (u32, u64),
    },
    Slice(Arc<[u8]>, Range<usize>),
    /// A jar's classes are read together, since they call each other by names that a compiler numbers.
    Classes(Vec<Item<'a>>),
}

impl<'a> Item<'a> {
    pub fn of(file: &'a File) -> Self {
        Self { file, path: file.path.clone(), content: Content::Disk }
    }

    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// In lower case.
    pub fn extension(&self) -> String {
        self.name().rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
    }

    pub fn member(&self) -> Option<&str> {
        self.path.strip_prefix(&self.file.path)?.strip_prefix("!/")
    }

    pub fn read(&self) -> Option<Vec<u8>> {
        let limit = if matches!(self.content, Content::Zipped { .. }) { MAX_INFLATED_SIZE } else { MAX_FILE_SIZE };
        self.head(limit + 1).filter(|bytes| bytes.len() as u64 <= limit)
    }

    pub fn head(&self, length: u64) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        let read = match &self.content {
            Content::Disk => fs::File::open(&self.file.stored_at).ok()?.take(length).read_to_end(&mut bytes),
            Content::Zipped { archive, index, .. } => {
                archive.clone().by_index(*index).ok()?.take(length).read_to_end(&mut bytes)
            }
            Content::Slice(archive, range) => archive.get(range.clone())?.take(length).read_to_end(&mut bytes),
            Content::Classes(_) => return None,
        };
        read.ok().map(|_| bytes)
    }

    pub fn has_the_content_of(&self, other: &Item<'_>) -> bool {
        match (&self.content, &other.content) {
            (Content::Disk, Content::Disk) => are_equal(self.file, other.file).unwrap_or(false),
            (Content::Zipped { checksum: own, .. }, Content::Zipped { checksum: their, .. }) => own == their,
            (Content::Slice(own, range), Content::Slice(their, theirs)) => {
                own.get(range.clone()) == their.get(theirs.clone())
            }
            (Content::Classes(own), Content::Classes(their)) => {
                own.len() == their.len() && own.iter().zip(their).all(|(own, their)| own.has_the_content_of(their))
            }
            _ => self.read() == other.read(),
        }
    }
}

fn are_equal(one: &File, other: &File) -> std::io::Result<bool> {
    let [own, their] = [fs::metadata(&one.stored_at)?, fs::metadata(&other.stored_at)?];
    if (own.dev(), own.ino()) == (their.dev(), their.ino()) || own.len() != their.len() {
        return Ok(own.len() == their.len());
    }
    let mut files = [fs::File::open(&one.stored_at)?, fs::File::open(&other.stored_at)?];
    let mut blocks = [(); 2].map(|()| vec![0; own.len().min(BLOCK_SIZE) as usize]);
    for start in (0..own.len()).step_by(BLOCK_SIZE as usize) {
        for (file, block) in files.iter_mut().zip(&mut blocks) {
            block.truncate((own.len() - start) as usize);
            file.read_exact(block)?;
        }
        if blocks[0] != blocks[1] {
            return Ok(false);
        }
    }
    Ok(true)
}
