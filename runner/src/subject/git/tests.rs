use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use tempfile::TempDir;
use walkdir::WalkDir;

use super::*;

/// `web/version` is 1 at the tag `v1`, 2 on `main`, 3 on the current branch, and 4 in the working tree.
const HISTORY: &str = "git init -q -b main . && mkdir web && cd web
    commit() { echo $1 >version; git add .; git -c user.name=A -c user.email=a@example.com commit -qm $1; }
    commit 1; git tag v1; commit 2; git checkout -qb topic v1; commit 3; echo 4 >version";

fn repository() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    shell(folder.path(), HISTORY);
    folder
}

fn shell(folder: &Path, script: &str) {
    let mut shell = Command::new("sh");
    shell.env_clear().env("PATH", std::env::var_os("PATH").unwrap());
    assert!(shell.args(["-ec", script]).current_dir(folder).status().unwrap().success());
}

fn built(here: &Path, range: &str, build: &str) -> Result<Vec<String>> {
    let checkouts = check_out(here, range, Some(build), Some(Path::new("built")))?;
    let read = |checkout: &Checkout| fs::read_to_string(&checkout.application).unwrap();
    Ok(checkouts.iter().map(|checkout| format!("{} {}", checkout.label, read(checkout).trim())).collect())
}

fn files(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    WalkDir::new(folder).into_iter().flatten().map(|entry| (entry.path().into(), fs::read(entry.path()).ok())).collect()
}

#[test]
fn ranges_are_built_in_the_same_subfolder_and_nothing_of_the_users_changes() {
    let repository = repository();
    let before = files(repository.path());
    let versions = |range| built(&repository.path().join("web"), range, "cp version built").unwrap();
    assert_eq!(versions("main..topic"), ["main 2", "topic 3"]);
    assert_eq!(versions("main...topic"), ["main 1", "topic 3"]);
    assert_eq!(versions("v1.."), ["v1 1", "HEAD 3"]);
    assert_eq!(files(repository.path()), before);
}

#[test]
fn build_sees_the_tags() {
    let described = built(repository().path(), "v1..main", "git describe --tags --abbrev=0 >built").unwrap();
    assert_eq!(described, ["v1 v1", "main v1"]);
}

#[test]
fn shallow_clone() {
    let repository = repository();
    shell(repository.path(), "git clone -q --depth 1 --no-single-branch \"file://$PWD\" shallow");
    let history = built(&repository.path().join("shallow"), "origin/main..", "git log --format=%s >built");
    assert_eq!(history.unwrap(), ["origin/main 2", "HEAD 3"]);
}

#[test]
fn each_failure_has_its_cause() {
    let repository = repository();
    for (range, build, cause) in [
        ("main", "true", "needs two revisions"),
        ("mian..HEAD", "true", "mian is not a revision"),
        ("--all..HEAD", "true", "--all is not a revision"),
        ("v1..", "echo no compiler >&2; exit 7", "of v1 failed (exit status: 7)\n  its last output: no compiler"),
        ("v1..", "echo wrote dist", "v1 has no folder or file built after its build\n  its last output: wrote dist"),
    ] {
        let error = built(repository.path(), range, build).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let outside = check_out(repository.path(), "v1..", None, Some(repository.path())).unwrap_err();
    assert!(outside.to_string().contains("not a relative path inside"));
    let elsewhere = built(tempfile::tempdir().unwrap().path(), "v1..", "true").unwrap_err();
    assert!(elsewhere.to_string().contains("not in a git repository"));
}
