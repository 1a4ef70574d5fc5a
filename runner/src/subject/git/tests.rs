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

/// `theme/version` and `theme/icons/version` are 1 on `main` and 2 on the current branch. Their URLs are relative.
const WITH_SUBMODULES: &str =
    "git() { command git -c user.name=A -c user.email=a@example.com -c protocol.file.allow=always \"$@\"; }
    commit() { echo $2 >$1/version; git -C $1 add .; git -C $1 commit -qm $2; }
    for name in icons theme app; do git init -q -b main $name; done
    commit icons 1; git -C theme submodule -q add ../icons; commit theme 1
    git -C app submodule -q add --name looks ../theme; commit app 1
    commit icons 2; git -C theme/icons pull -q; commit theme 2
    git -C app checkout -qb topic; git -C app/theme pull -q; commit app 1
    git clone -q app bare-of-parts; git -C bare-of-parts branch -q main origin/main
    git -C app submodule -q update --init --recursive";
const BOTH_VERSIONS: &str = "echo $(cat theme/version theme/icons/version) >built";

#[test]
fn submodules_come_from_this_machine_or_from_the_build_and_are_not_passed_over() {
    let folder = tempfile::tempdir().unwrap();
    shell(folder.path(), WITH_SUBMODULES);
    let (app, clone, before) = (folder.path().join("app"), folder.path().join("bare-of-parts"), files(folder.path()));
    let fetch = "git -c protocol.file.allow=always submodule update --init";
    for (here, build) in [(&app, "true".to_owned()), (&app, fetch.to_owned()), (&clone, format!("{fetch} --recursive"))]
    {
        assert_eq!(built(here, "main..", &format!("{build} && {BOTH_VERSIONS}")).unwrap(), ["main 1 1", "HEAD 2 2"]);
    }
    for (build, lacking) in [("true", "submodule theme\n"), (fetch, "submodule theme/icons\n")] {
        let error = built(&clone, "main..", &format!("{build} && touch built")).unwrap_err().to_string();
        assert!(error.contains(lacking), "{error}");
    }
    assert_eq!(files(folder.path()), before);
}

#[test]
fn large_files_come_from_the_store_and_a_changed_one_must_be_there() {
    let repository = repository();
    shell(
        repository.path(),
        r#"for text in old new; do
            hash=$(echo $text | sha256sum | cut -c-64); store=.git/lfs/objects/$(echo $hash | sed -E 's,(..)(..).*,\1/\2,')
            mkdir -p $store; echo $text >$store/$hash
            printf 'version https://git-lfs.github.com/spec/v1\noid sha256:%s\nsize 4\n' $hash >logo.png
            git add logo.png; git -c user.name=A -c user.email=a@example.com commit -qm $text
        done"#,
    );
    let logos = || built(repository.path(), "HEAD~1..", "cp logo.png built");
    assert_eq!(logos().unwrap(), ["HEAD~1 old", "HEAD new"]);
    fs::remove_dir_all(repository.path().join(".git/lfs")).unwrap();
    assert!(logos().unwrap_err().to_string().contains("logo.png"));
    assert!(check_out(repository.path(), "HEAD~1..", None, Some(Path::new("web"))).is_ok());
}

#[test]
fn one_commit_on_both_sides_is_refused() {
    let repository = repository();
    for range in ["topic..", "main...v1"] {
        assert!(check_out(repository.path(), range, None, None).unwrap_err().to_string().contains("uncommitted"));
    }
}
