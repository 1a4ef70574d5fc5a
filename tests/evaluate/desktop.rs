//! Debian's desktop applications, drawn by chance and checked against themselves with no set-up.
//! This installs them, so it is for a machine that can be thrown away.

use std::collections::BTreeMap;
use std::process::Command;

use fastrand::Rng;
use patchwalk_core::Verdict;

use crate::lab::{Lab, in_parallel, output_of};
use crate::table::{head, row};

const IN_A_DRAW: usize = 20;
/// The main part of Debian's AppStream catalogue, in which each application has a YAML document.
const CATALOGUE: &str = r#". /etc/os-release
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' "Codename: $VERSION_CODENAME" | sed -n 1p)
    curl -fsSL "${mirror}dists/$VERSION_CODENAME/main/dep11/Components-amd64.yml.gz" | gunzip"#;
const INSTALL: &str = r#"$([ "$(id -u)" = 0 ] || echo sudo) env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --yes --no-install-recommends "$@""#;

/// All draws are parts of one order, so no two seeds share an application.
pub fn study(lab: &Lab) {
    let catalogue = output_of(Command::new("bash").args(["-eo", "pipefail", "-c", CATALOGUE]));
    let mut all = Vec::from_iter(BTreeMap::from_iter(catalogue.split("\n---\n").filter_map(package_and_entry)));
    Rng::with_seed(0).shuffle(&mut all);
    let drawn = &all[(lab.seed as usize - 1) * IN_A_DRAW..][..IN_A_DRAW];
    output_of(Command::new("sh").args(["-c", INSTALL, "sh"]).args(drawn.iter().map(|(package, _)| package)));

    let runs = in_parallel(drawn, |(package, entry)| {
        let entry = format!("/usr/share/applications/{entry}");
        lab.try_check(&format!("desktop/{package}"), [&entry, &entry], &["--coverage", "tasks", "--budget", "5m"])
    });
    head(&["Package", "Verdict", "Seconds", "Steps", "Findings", "Why it is not clean"]);
    for ((package, _), run) in drawn.iter().zip(&runs) {
        match run.as_ref().map(|run| &run.summary) {
            Ok(run) => {
                let why = run.unfinished.first().map_or("", String::as_str);
                row(&[package, &run.verdict, &run.seconds.round(), &run.steps, &run.findings.len(), &why]);
            }
            Err(error) => row(&[package, &"not checked", &"", &"", &"", error]),
        }
    }
    let clean = runs.iter().flatten().filter(|run| run.summary.verdict == Verdict::Clean).count();
    println!("\nExit 0: {clean} of {}, drawn from {} packages.", drawn.len(), all.len());
}

/// Of an application that is not a game.
fn package_and_entry(document: &str) -> Option<(&str, &str)> {
    let after = |start: &str| document.split_once(start)?.1.lines().next();
    let is_fit = document.starts_with("Type: desktop-application\n") && !document.lines().any(|line| line == "- Game");
    is_fit.then_some((after("\nPackage: ")?, after("\n  desktop-id:\n  - ")?))
}
