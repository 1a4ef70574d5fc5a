//! The kinds of document that changed code handles.

use std::collections::BTreeMap;

use patchwalk_model::patch::{ChangedFile, ChangedFunction, LeadSource};

use super::PatchCoverage;
use crate::state::words::spaced;

/// The extensions of each kind, the usual one first. Applications use PNG, SVG, XML and text for themselves.
#[rustfmt::skip]
const KINDS: [&[&str]; 34] = [
    &["pdf"], &["tiff", "tif"], &["jpg", "jpeg"], &["gif"], &["webp"], &["bmp"], &["heic", "heif"], &["avif"], &["psd"],
    &["wmf"], &["emf"], &["eps"], &["djvu"], &["epub"], &["docx"], &["xlsx"], &["pptx"], &["xls"], &["ppt"], &["odt"],
    &["ods"], &["odp"], &["rtf"], &["csv"], &["dxf"], &["gpx"], &["kml", "kmz"], &["mp3"], &["mp4"], &["mkv"], &["ogg"],
    &["flac"], &["wav"], &["webm"],
];

/// For each kind that none of the `given` files is of, the changed functions that handle it and did not run.
pub fn missing_documents<'a>(
    coverage: &PatchCoverage<'a>,
    given: &[String],
) -> BTreeMap<&'static str, Vec<&'a ChangedFunction>> {
    let given = Vec::from_iter(given.iter().filter_map(|path| Some(path.rsplit_once('.')?.1.to_lowercase())));
    let mut missing = BTreeMap::<_, Vec<_>>::new();
    for (function, file, _) in coverage.functions().filter(|(.., ran)| !ran) {
        let words = words_of(function, file);
        let is_among = |kind: &[&str], words: &[String]| words.iter().any(|word| kind.contains(&word.as_str()));
        for kind in KINDS.iter().filter(|kind| is_among(kind, &words) && !is_among(kind, &given)) {
            missing.entry(kind[0]).or_default().push(function);
        }
    }
    missing
}

/// Those of its name, its own strings and its file's name, in lower case: `TIFFReadTile` and `libtiff` both have `tiff`.
fn words_of(function: &ChangedFunction, file: &ChangedFile) -> Vec<String> {
    let file = file.path.rsplit('/').next().unwrap_or_default().trim_start_matches("lib");
    let own = function.leads.iter().filter(|lead| lead.source == LeadSource::Function).map(|lead| lead.text.as_str());
    let text = Vec::from_iter(own.chain([function.name.as_str(), file]).map(spaced)).join(" ");
    text.split(|letter: char| !letter.is_alphanumeric()).map(str::to_owned).collect()
}
