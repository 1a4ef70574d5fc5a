//! What a run left behind.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use patchwalk_core::Bundle;
use patchwalk_core::evidence::Evidence;
use patchwalk_core::state::{Node, Prop, Role};
use serde::Deserialize;
use serde_json::Value;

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

    fn outline(&self) -> String {
        format!("{} {} {}: {}", self.lifetime, self.severity, self.kind, self.widget).trim_end().to_owned()
    }
}

impl Outcome {
    pub(super) fn new(code: Option<i32>, stdout: String, stderr: String, out: &Path) -> Self {
        let entries = fs::read_dir(out).into_iter().flatten().map(Result::unwrap);
        let files = entries.map(|file| (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap()));
        let outcome = Self { code, stdout, stderr, files: files.collect() };
        // Shown only if the test fails.
        println!("exit {code:?}\n{}{}", outcome.stdout, outcome.stderr);
        if outcome.files.contains_key("summary.json") {
            outcome.findings().iter().for_each(|finding| println!("{finding:?}"));
        }
        outcome
    }

    /// Checks the exit code and all the findings, each as `lifetime severity kind: widget`.
    #[track_caller]
    pub fn expect<const N: usize>(&self, code: i32, outlines: [&str; N]) -> [Finding; N] {
        assert_eq!(self.code, Some(code));
        let findings = self.findings();
        assert_eq!(Vec::from_iter(findings.iter().map(Finding::outline)), outlines);
        findings.try_into().unwrap()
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
        assert!(error.starts_with("error: ") && error.contains(cause), "the cause is not `{cause}`");
        assert!(advice.contains(help), "the help is not `{help}`");
        assert!(self.files.is_empty(), "it wrote outputs");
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
        let tours = self.evidence().tours.into_iter().map(|tour| tour.trace.steps.into_iter());
        tours.map(|steps| steps.filter_map(|step| Some(step.acts.before?.words)).collect()).collect()
    }

    /// Every text that a label of the old version ever had, sorted.
    pub fn labels(&self) -> Vec<String> {
        fn collect(node: &Node, texts: &mut Vec<String>) {
            texts.extend((node.role == Role::Label).then(|| node.get(Prop::Text).to_owned()));
            node.children.iter().for_each(|child| collect(child, texts));
        }

        let mut texts = Vec::new();
        for step in self.evidence().tours.iter().flat_map(|tour| &tour.trace.steps) {
            step.states.before.windows.iter().for_each(|window| collect(window, &mut texts));
        }
        texts.sort();
        texts.dedup();
        texts
    }
}
