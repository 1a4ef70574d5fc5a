//! `init`: a short file to begin with.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::FILE_NAME;
use crate::failure::Failure;

const REST: &str = r#"
# budget = "10m"
# login = "login.txt"          # steps that set up or log in, before every tour
# tests = ["tests.txt"]        # your own tests
# avoid = ["File > Send"]      # controls to leave alone
# mask = ['took \d+ ms']       # text that is not compared

# [value]                      # what to type into a field
# "Email" = "ada@example.com"
"#;

/// Gives what to do next.
pub(crate) fn write() -> Result<String> {
    let mut file = File::create_new(FILE_NAME).map_err(|error| {
        Failure::new(format!("cannot make {FILE_NAME}: {error}"), "edit the one that is there, or remove it")
    })?;
    write!(file, "# Each key is an option of `patchwalk check --help`.\n{}{REST}", subjects())?;
    Ok(format!("Wrote {FILE_NAME}. Look it over, and run `patchwalk check`."))
}

fn subjects() -> String {
    let has = |name: &str| Path::new(name).exists();
    let manifest = fs::read_to_string("package.json").unwrap_or_default();
    let install = [("pnpm-lock.yaml", "pnpm install --frozen-lockfile"), ("yarn.lock", "yarn install")];
    let install = install.iter().find(|(lock, _)| has(lock)).map_or("npm ci", |(_, command)| command);
    let how = if manifest.contains("\"build\"") {
        let folder = if manifest.contains("react-scripts") { "build" } else { "dist" };
        format!("build = \"{install} && npm run build\"\ndir = \"{folder}\"  # where the build puts index.html\n")
    } else if has("pom.xml") {
        "build = \"mvn --quiet -DskipTests package\"\ndir = \"target\"\nrun = \"java -jar *.jar\"\n".to_owned()
    } else if has("gradlew") {
        "build = \"./gradlew --quiet assemble\"\ndir = \"build/libs\"\nrun = \"java -jar *.jar\"\n".to_owned()
    } else if has("index.html") {
        String::new()
    } else {
        return "before = \"old\"  # a folder, a jar, a .deb, a URL or a command\nafter = \"new\"\n".to_owned();
    };
    let has_branch = |name: &&str| {
        let found = Command::new("git").args(["rev-parse", "--verify", name]).output();
        found.is_ok_and(|found| found.status.success())
    };
    let base = ["main", "master"].into_iter().find(has_branch).unwrap_or("main");
    format!("git = \"{base}...HEAD\"  # the two revisions\n{how}")
}
