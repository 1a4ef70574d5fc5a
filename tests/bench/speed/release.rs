//! This build beside another, on an application of the user's. `OTHER` names that build's program, and `APPS` the
//! folders with a `patchwalk.toml`, as in `PATH`.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use serde_json::Value;

use crate::run::{PATCHWALK, Pixels, folder};
use crate::table::{head, row};

pub fn steps(_: &[Pixels]) {
    let (Some(other), Some(applications)) = (env::var_os("OTHER"), env::var_os("APPS")) else {
        return eprintln!("left out, since OTHER and APPS are not both set");
    };
    head(&["Steps a second", "This build", "The other"]);
    for application in env::split_paths(&applications) {
        let [theirs, own] = [Path::new(&other), Path::new(PATCHWALK)].map(|program| rate(program, &application));
        row(&[&application.display(), &format!("{own:.2}"), &format!("{theirs:.2}")]);
    }
}

/// Of a whole run with default options, launches included.
fn rate(program: &Path, application: &Path) -> f64 {
    let (out, budget) = (folder("release", Pixels::On), env::var("BUDGET").unwrap_or_else(|_| "2m".to_owned()));
    let _ = fs::remove_dir_all(&out);
    let mut check = Command::new(program);
    check.current_dir(application).args(["check", "--budget", &budget, "--out"]).arg(&out);
    check.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
    let summary: Value = serde_json::from_slice(&fs::read(out.join("summary.json")).unwrap()).unwrap();
    summary["steps"].as_f64().unwrap() / summary["seconds"].as_f64().unwrap()
}
