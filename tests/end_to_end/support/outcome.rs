//! What a run left behind.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{Cursor, Read};
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use patchwalk_core::Bundle;
use patchwalk_core::evidence::Evidence;
use patchwalk_core::state::{Node, Prop, Role, Snapshot};
use patchwalk_core::trace::Step;
use serde::Deserialize;
use serde_json::Value;
use zip::ZipArchive;

use super::Echo;
use super::shared::once_in_a_run;

pub struct Outcome {
    /// None after a signal.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
    pub files: BTreeMap<String, Vec<u8>>,
}

/// A finding as scripts read it from `summary.json`.
#[derive(Debug, Deserialize, PartialEq)]
pub struct Finding {
    pub id: String,
    pub severity: String,
    pub kind: String,
    pub title: String,
    pub window: String,
    pub widget: String,
    pub property: String,
    pub before: String,
    pub after: String,
    pub lifetime: String,
    pub steps: Vec<String>,
    pub confirmed: bool,
    pub accepted: bool,
    pub detail: String,
}

impl Finding {
    pub fn values(&self) -> (&str, &str) {
        (&self.before, &self.after)
    }

    /// The caption in each step.
    pub fn route(&self) -> Vec<&str> {
        self.steps.iter().map(|step| step.split('"').nth(1).unwrap_or(step)).collect()
    }

    /// The caption in its last step.
    pub fn trigger(&self) -> &str {
        self.route().pop().unwrap_or_default()
    }

    fn class(&self) -> String {
        format!("{} {} {}", self.lifetime, self.severity, self.kind)
    }

    fn outline(&self) -> String {
        format!("{}: {}", self.class(), self.widget).trim_end().to_owned()
    }
}

impl Outcome {
    pub(super) fn new(code: Option<i32>, stdout: String, stderr: String, out: &Path) -> Self {
        let entries = fs::read_dir(out).into_iter().flatten().map(Result::unwrap);
        let entries = entries.filter(|entry| entry.file_type().unwrap().is_file());
        let files = entries.map(|file| (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap()));
        let outcome = Self { code, stdout, stderr, files: files.collect() };
        // Shown only if the test fails.
        println!("exit {code:?}\n{}{}", outcome.stdout, outcome.stderr);
        if outcome.files.get("summary.json").is_some_and(|file| file.starts_with(b"{"))
            && outcome.summary().get("applications").is_none()
        {
            outcome.differences().iter().for_each(|finding| println!("{finding:?}"));
        }
        outcome
    }

    /// One run for all the tests that ask by this name.
    pub fn shared(name: &str, make: impl FnOnce() -> Self) -> Self {
        let store = |folder: &Path| {
            let run = make();
            fs::create_dir(folder.join("out")).unwrap();
            run.files.iter().for_each(|(name, bytes)| fs::write(folder.join("out").join(name), bytes).unwrap());
            fs::write(folder.join("ending"), serde_json::to_vec(&(run.code, run.stdout, run.stderr)).unwrap()).unwrap();
        };
        once_in_a_run(name, store, |folder| {
            let (code, stdout, stderr) = serde_json::from_slice(&fs::read(folder.join("ending")).unwrap()).unwrap();
            Self::new(code, stdout, stderr, &folder.join("out"))
        })
    }

    /// The findings, and what was not confirmed. Among that may be a passing difference of a busy machine.
    pub fn differences(&self) -> Vec<Finding> {
        let unconfirmed: Vec<Finding> = serde_json::from_value(self.summary()["unconfirmed"].take()).unwrap();
        self.findings().into_iter().chain(unconfirmed).collect()
    }

    /// Checks that there is a difference of some `severity kind`, and gives the first.
    #[track_caller]
    pub fn expect_seen(&self, class: &str) -> Finding {
        let seen = self.differences().into_iter().find(|it| format!("{} {}", it.severity, it.kind) == class);
        seen.unwrap_or_else(|| panic!("there is no {class}"))
    }

    /// Checks that each change of text was seen, after the step that is given with the old text and the new.
    #[track_caller]
    pub fn expect_seen_changes(&self, changes: &[[&str; 3]]) {
        assert!(matches!(self.code, Some(1 | 3)));
        let differences = self.differences();
        for [step, before, after] in changes {
            let mut seen = differences.iter().filter(|it| it.kind == "text" && it.values() == (before, after));
            assert!(seen.any(|it| it.steps.last().is_some_and(|last| last == step)), "{step}: {before} → {after}");
        }
    }

    /// Expects the one fault of the counter, however it was given.
    #[track_caller]
    pub fn expect_miscount(&self) {
        self.expect_seen_changes(&[[r#"click button "Count""#, "Two words", "Three words"]]);
    }

    /// Checks the exit code and all the findings, each as `lifetime severity kind: widget`.
    #[track_caller]
    pub fn expect<const N: usize>(&self, code: i32, outlines: [&str; N]) -> [Finding; N] {
        assert_eq!(self.code, Some(code));
        let findings = self.findings();
        assert_eq!(Vec::from_iter(findings.iter().map(Finding::outline)), outlines);
        findings.try_into().unwrap()
    }

    /// Like `expect`, with each finding as `lifetime severity kind`: toolkits nest their widgets differently.
    #[track_caller]
    pub fn expect_kinds<const N: usize>(&self, code: i32, kinds: [&str; N]) -> [Finding; N] {
        assert_eq!(self.code, Some(code));
        let findings = self.findings();
        assert_eq!(Vec::from_iter(findings.iter().map(Finding::class)), kinds);
        findings.try_into().unwrap()
    }

    /// Checks that a label came to show a text on both sides, in the very step whose words begin as given.
    #[track_caller]
    pub fn expect_answers(&self, answers: &[Echo]) {
        let mut heard = BTreeSet::new();
        for steps in self.evidence().tours.iter().flat_map(|tour| tour.trace.steps.windows(2)) {
            let Some(act) = &steps[1].acts.before else { continue };
            let (earlier, now) = (labels(&steps[0].states.before), steps[1].states.as_ref().map(labels));
            let new = now.before.intersection(&now.after).filter(|text| !earlier.contains(*text));
            heard.extend(new.map(|text| (act.words.clone(), text.clone())));
        }
        let is_heard =
            |(event, answer): &Echo| heard.iter().any(|(words, text)| words.starts_with(event) && text == answer);
        let unheard = Vec::from_iter(answers.iter().filter(|answer| !is_heard(answer)));
        assert!(unheard.is_empty(), "{unheard:#?} are not among {heard:#?}");
    }

    #[track_caller]
    pub fn expect_clean(&self) {
        self.expect(0, []);
        assert_eq!(self.summary()["verdict"], "clean");
    }

    /// Checks that the command could not run, and said why and what to do.
    #[track_caller]
    pub fn expect_refusal(&self, cause: &str, help: &str) {
        assert_eq!(self.code, Some(2));
        let (error, advice) = self.stderr.rsplit_once("\n  help: ").expect("it gives no help");
        // Lines of progress may come first.
        let is_marked = error.lines().any(|line| line.starts_with("error: "));
        assert!(is_marked && error.contains(cause), "the cause is not `{cause}`");
        assert!(advice.contains(help), "the help is not `{help}`");
        assert!(self.files.is_empty(), "it wrote outputs");
    }

    pub fn holds(&self, text: &str) -> bool {
        self.contents().iter().any(|content| content.contains(text))
    }

    /// Every output, and all that is packed inside one.
    pub fn contents(&self) -> Vec<String> {
        let mut contents = vec![self.stdout.clone().into_bytes(), self.stderr.clone().into_bytes()];
        contents.extend(self.files.values().cloned());
        if let Some(bundle) = self.files.get("run.pwalk") {
            let embedded = ["front", "bundle"].map(|id| {
                let (_, rest) = self.text("report.html").rsplit_once(&format!(" id=\"{id}\">")).unwrap();
                STANDARD.decode(rest.split('<').next().unwrap()).unwrap()
            });
            assert!(embedded[1] == *bundle, "the report holds another bundle");
            let mut archive = ZipArchive::new(Cursor::new(bundle)).unwrap();
            for index in 0..archive.len() {
                archive.by_index(index).unwrap().read_to_end(contents.push_mut(Vec::new())).unwrap();
            }
            contents.extend(embedded);
        }
        contents.iter().map(|content| String::from_utf8_lossy(content).into_owned()).collect()
    }

    #[track_caller]
    pub fn expect_hidden(&self, text: &str) {
        assert!(!self.holds(text), "{text} is in an output");
    }

    pub fn text(&self, name: &str) -> &str {
        str::from_utf8(&self.files[name]).unwrap()
    }

    pub fn summary(&self) -> Value {
        serde_json::from_str(self.text("summary.json")).unwrap()
    }

    pub fn findings(&self) -> Vec<Finding> {
        serde_json::from_value(self.summary()["findings"].take()).unwrap()
    }

    /// What two ways of making the same run must agree on.
    pub fn gist(&self) -> (Option<i32>, Vec<String>, [u64; 3], [u64; 3]) {
        let ids = self.findings().into_iter().map(|finding| finding.id);
        (self.code, ids.collect(), self.coverage("events"), self.coverage("edges"))
    }

    /// How many `events` or `edges` were covered, were infeasible, and there are.
    pub fn coverage(&self, of: &str) -> [u64; 3] {
        let tally = &self.summary()["coverage"][of];
        ["covered", "infeasible", "total"].map(|name| tally[name].as_u64().unwrap())
    }

    pub fn evidence(&self) -> Evidence {
        let bundle = Bundle::open(&self.files["run.pwalk"]).unwrap();
        bundle.evidence(bundle.oracle())
    }

    /// For each launch, what was done to the old version.
    pub fn tours(&self) -> Vec<Vec<String>> {
        let words = |step: &Step| Some(step.acts.before.as_ref()?.words.clone());
        self.evidence().tours.traces().map(|trace| trace.steps.iter().filter_map(words).collect()).collect()
    }

    /// Every text that a label of the old version ever had, sorted.
    pub fn labels(&self) -> Vec<String> {
        let evidence = self.evidence();
        let steps = evidence.tours.iter().flat_map(|tour| &tour.trace.steps);
        Vec::from_iter(BTreeSet::from_iter(steps.flat_map(|step| labels(&step.states.before))))
    }

    /// A list of `summary.json`, such as `unfinished`, with a line for each sentence.
    pub fn sentences(&self, list: &str) -> String {
        serde_json::from_value::<Vec<String>>(self.summary()[list].take()).unwrap().join("\n")
    }
}

fn labels(state: &Snapshot) -> BTreeSet<String> {
    fn collect(node: &Node, texts: &mut BTreeSet<String>) {
        texts.extend((node.role == Role::Label).then(|| node.get(Prop::Text).to_owned()));
        node.children.iter().for_each(|child| collect(child, texts));
    }

    let mut texts = BTreeSet::new();
    state.windows.iter().for_each(|window| collect(window, &mut texts));
    texts
}
