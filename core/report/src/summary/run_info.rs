//! The facts of a run that are in no trace.

use serde::{Deserialize, Serialize};

use super::Summary;
use super::glance::Glance;
use crate::Oracle;
use crate::findings::{Basis, Review};
use crate::notes::Note;
use crate::settings::{Settings, Shard};
use crate::state::{Key, Pair, Side};
use crate::verdict::Accepted;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RunInfo {
    /// The version of Patchwalk that made the run.
    pub version: String,
    /// Short names for the two applications. A rip has none for AFTER.
    pub subjects: Pair<String>,
    /// Their versions for people, where the numbers in `settings` do not say all.
    #[serde(default)]
    pub full_versions: Pair<String>,
    pub settings: Settings,
    pub seconds: f64,
    /// What the release notes say of the time between the two versions.
    #[serde(default)]
    pub notes: Vec<Note>,
    #[serde(default)]
    pub accepted: Vec<Accepted>,
    #[serde(default)]
    pub recipe: Recipe,
    /// What the patch did to each file, such as `changed lib/notes.jar`.
    #[serde(default)]
    pub patched: Vec<String>,
    /// How the run differs from a real roll-out, in sentences.
    #[serde(default)]
    pub remarks: Vec<String>,
    #[serde(default)]
    pub review: Review,
    /// Why the run cannot be called clean, whatever its traces say.
    #[serde(default, rename = "reservation")]
    pub incomplete_reason: Option<String>,
    #[serde(default)]
    pub is_redacted: bool,
    /// Set if the bundle was cut down to some findings, and so holds too little to be judged again.
    #[serde(default)]
    pub excerpt: Option<Box<Judgement>>,
    /// The time at which a page's clock starts, in seconds since 1970.
    #[serde(default)]
    pub clock: u64,
    /// A hash of the plan or the baseline that the run went by.
    #[serde(default)]
    pub guide: Option<Key>,
    #[serde(default)]
    pub shard: Option<Shard>,
    /// In a baseline: a hash of each entry of the application's release notes, which tells what is new in a later one.
    #[serde(default)]
    pub old_notes: Vec<Key>,
    /// In a baseline: it is unfinished, and so is any check against it.
    #[serde(default)]
    pub is_short: bool,
    /// For each application that ran, a hash of all that it got besides the system.
    #[serde(default)]
    pub fingerprints: Vec<String>,
    /// When the run began or was last resumed, in milliseconds since 1970.
    #[serde(default)]
    pub began: u64,
}

impl RunInfo {
    /// Whether the bundle has all that was observed, as it was observed.
    pub fn is_whole(&self) -> bool {
        self.excerpt.is_none() && !self.is_redacted
    }

    /// Empty if no package or name tells it.
    pub(crate) fn version_of(&self, side: Side) -> String {
        let (full, number) = (&self.full_versions[side], &self.settings.versions[side]);
        if !full.is_empty() || number.is_empty() {
            return full.clone();
        }
        // The name `notes-4.4pre1` tells of a pre-release, which its number does not.
        let rest = self.subjects[side].split_once(number.as_str()).map_or("", |(_, rest)| rest);
        number.chars().chain(rest.chars().take_while(char::is_ascii_alphanumeric)).collect()
    }

    /// Why the tours of two runs do not belong together, if they do not.
    pub fn difference_from(&self, other: &Self) -> Option<&'static str> {
        let (own, their) = (&self.settings, &other.settings);
        let sums = |about: &Self| {
            let lines = about.recipe.checksums.as_ref().map(|lines| lines.iter());
            lines.map(|lines| Vec::from_iter(lines.map(|line| line.split(' ').next().map(str::to_owned))))
        };
        // Files may lie elsewhere on another machine.
        let options =
            |Recipe { run, url, api, api_url, hooks, probes, ignore_request, open, home, har, .. }: &Recipe| {
                let files = (open.len(), home.is_some(), har.is_some());
                format!("{:?}", (run, url, api, api_url, hooks, probes, ignore_request, files))
            };
        let setting = |recipe: &Recipe| (recipe.locale.clone(), recipe.variables.clone(), recipe.migrate.clone());
        let adjustments =
            |recipe: &Recipe| [&recipe.avoid, &recipe.ignore, &recipe.mask, &recipe.values].map(Vec::clone);
        let differences = [
            (own.mode != their.mode, "another command"),
            (self.subjects != other.subjects, "other applications"),
            (sums(self) != sums(other) || self.patched != other.patched, "applications with other files"),
            (self.guide != other.guide, "another plan or baseline"),
            (options(&self.recipe) != options(&other.recipe), "other options for starting the applications"),
            (setting(&self.recipe) != setting(&other.recipe), "another --locale, --env or --migrate"),
            (adjustments(&self.recipe) != adjustments(&other.recipe), "another --avoid, --ignore, --mask or --value"),
            (self.fingerprints.is_empty() != other.fingerprints.is_empty(), "another release of Patchwalk"),
            (self.fingerprints != other.fingerprints, "applications with other files, documents or back ends"),
            (own.written != their.written, "other --tests"),
            (own.oracle != their.oracle || own.pins != their.pins, "another --oracle or --pin"),
            (own.no_pixels != their.no_pixels, "another setting of --no-pixels"),
            (own.no_sampling != their.no_sampling, "another setting of --no-sampling"),
        ];
        differences.into_iter().find(|(differs, _)| *differs).map(|(_, words)| words)
    }
}

/// How the applications were named and started, as far as that needs no network and tells no secret.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Recipe {
    /// BEFORE and AFTER, or what was patched; but no live sites, revisions, upgrade or demo.
    pub subjects: Vec<String>,
    pub patch: Option<String>,
    pub demo: Option<String>,
    pub run: Option<String>,
    pub url: Option<String>,
    pub api: Option<String>,
    pub api_url: Option<String>,
    pub har: Option<String>,
    pub ignore_request: Vec<String>,
    pub open: Vec<String>,
    pub home: Option<String>,
    pub hooks: Vec<String>,
    pub probes: Vec<String>,
    pub migrate: Option<String>,
    pub locale: Option<String>,
    /// Each as `NAME=VALUE`.
    pub variables: Vec<String>,
    pub avoid: Vec<String>,
    pub ignore: Vec<String>,
    pub mask: Vec<String>,
    /// Fields and their texts, by turns.
    pub values: Vec<String>,
    /// The checksum of each file and folder that any of these names, which entitles the run to them again.
    pub contents: Vec<String>,
    /// Lines as `sha256sum` prints them.
    pub checksums: Pair<Vec<String>>,
    /// The system, and the Java or the browser.
    pub environment: Vec<String>,
}

/// A summary in a form that can be stored, with what `summary.json` leaves out.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Judgement {
    summary: Summary,
    bases: Vec<Basis>,
    unused_pins: Vec<String>,
    #[serde(default)]
    glance: Glance,
}

impl Judgement {
    pub fn of(summary: &Summary) -> Self {
        Self {
            summary: Summary { about: RunInfo::default(), ..summary.clone() },
            bases: summary.all_findings().map(|finding| finding.basis.clone()).collect(),
            unused_pins: summary.unused_pins.clone(),
            glance: summary.glance.clone(),
        }
    }

    pub fn oracle(&self) -> Oracle {
        self.summary.oracle
    }

    pub fn summary(&self, about: &RunInfo) -> Summary {
        let mut summary = Summary {
            about: about.clone(),
            unused_pins: self.unused_pins.clone(),
            glance: self.glance.clone(),
            ..self.summary.clone()
        };
        summary.all_findings_mut().zip(&self.bases).for_each(|(finding, basis)| finding.basis = basis.clone());
        summary
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_has_its_revision_or_what_its_name_adds() {
        let mut about =
            RunInfo { subjects: Pair::new("notes-4.3.jar", "notes-4.4pre1").map(String::from), ..RunInfo::default() };
        let versions = |about: &RunInfo| Side::BOTH.map(|side| about.version_of(side));
        assert_eq!(versions(&about), ["", ""]);
        about.settings.versions = Pair::new("4.3", "4.4").map(String::from);
        assert_eq!(versions(&about), ["4.3", "4.4pre1"]);
        about.full_versions = Pair::new("1:4.3-1", "1:4.4-2").map(String::from);
        assert_eq!(versions(&about), ["1:4.3-1", "1:4.4-2"]);
    }
}
