//! What a jar's manifest says about starting it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use zip::ZipArchive;
use zip::result::ZipResult;

const LONGEST_MANIFEST: u64 = 1 << 20;

#[derive(Debug, Default, PartialEq)]
pub(super) struct Manifest {
    pub main_class: Option<String>,
    pub version: Option<String>,
    /// Absolute, or relative to the jar's folder.
    pub class_path: Vec<PathBuf>,
}

impl Manifest {
    /// A jar without a manifest has an empty one.
    pub fn read(jar: &Path) -> ZipResult<Self> {
        let mut archive = ZipArchive::new(File::open(jar)?)?;
        let name = archive.file_names().find(|name| name.eq_ignore_ascii_case("META-INF/MANIFEST.MF"));
        let mut bytes = Vec::new();
        if let Some(name) = name.map(str::to_owned) {
            archive.by_name(&name)?.take(LONGEST_MANIFEST).read_to_end(&mut bytes)?;
        }
        Ok(Self::parse(&bytes))
    }

    fn parse(bytes: &[u8]) -> Self {
        // Lines are folded at a byte count, even inside a character, so they are joined before they become text.
        let lines = bytes.split(|byte| *byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line));
        let mut unfolded = Vec::new();
        for line in lines.take_while(|line| !line.is_empty()) {
            match line.strip_prefix(b" ") {
                Some(continued) => unfolded.extend(continued),
                None => unfolded.extend(b"\n".iter().chain(line)),
            }
        }
        let text = String::from_utf8_lossy(&unfolded);
        let value = |wanted: &str| {
            let mut attributes = text.lines().filter_map(|line| line.split_once(':'));
            attributes.find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| value.trim())
        };
        Self {
            main_class: value("Main-Class").filter(|name| !name.is_empty()).map(str::to_owned),
            version: value("Implementation-Version").map(str::to_owned),
            class_path: value("Class-Path").unwrap_or_default().split_whitespace().map(url_to_path).collect(),
        }
    }
}

fn url_to_path(url: &str) -> PathBuf {
    percent_decode_str(url.strip_prefix("file:").unwrap_or(url)).decode_utf8_lossy().as_ref().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folded_lines_and_escapes() {
        let manifest = Manifest::parse(
            b"main-class: a.Main\r\nClass-Path: lib/caf\xc3\r\n \xa9.jar my%20b.jar\r\n  file:/c.jar\r\n",
        );
        assert_eq!(manifest.main_class.as_deref(), Some("a.Main"));
        assert_eq!(manifest.class_path, ["lib/café.jar", "my b.jar", "/c.jar"].map(PathBuf::from));
    }

    #[test]
    fn only_the_main_section_counts() {
        assert_eq!(Manifest::parse(b"Manifest-Version: 1.0\n\nName: x\nMain-Class: X\n"), Manifest::default());
    }

    #[test]
    fn damaged_manifest_names_a_class_on_one_line_or_none() {
        crate::damage::check("Main-Class: a.\r\n Main\r\nClass-Path: file:/a%20b.jar c.jar\r\n\r\nName: x", |text| {
            let class = Manifest::parse(text.as_bytes()).main_class;
            assert!(class.is_none_or(|class| !class.is_empty() && !class.contains('\n')));
        });
    }
}
