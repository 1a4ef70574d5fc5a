//! Runs that are made in parts: resumed, or split into shards.

use crate::support::{BY_EVENT, ONCE, PATCHED, Stage, UNPATCHED, wait_for};

const BY_EDGE: [&str; 2] = ["--coverage", "edge"];

#[test]
fn killed_run_is_resumed_to_the_same_end() {
    let stage = Stage::with_pages("counter", UNPATCHED);
    let options = [&BY_EDGE[..], &["--isolated", "--resume"]].concat();
    let running = stage.spawn_check(&options);
    wait_for("a journal", || stage.path("patchwalk-out/journal").exists().then_some(()));
    running.kill();
    assert!(!running.finish().files.contains_key("run.pwalk"));

    let other = stage.run(&["check", "before", "before", "--resume"]);
    assert!(other.code == Some(2) && other.stderr.contains("cannot be resumed: it has other applications"));
    let resumed = stage.check(&options);
    resumed.expect_clean();
    assert!(resumed.stderr.contains("Going on after ") && !resumed.files.contains_key("journal"));
    assert_eq!(resumed.gist(), stage.check(&[&options[..], &["--out", "whole"]].concat()).gist());
}

#[test]
fn run_that_filled_the_disk_is_resumed_with_all_that_it_found() {
    // The first run has a disk with room for the journal, but not for the report.
    let small_disk = r#"[ -e patchwalk-out ] && exec "$@"
        mkdir patchwalk-out && mount -t tmpfs -o size=300k disk patchwalk-out
        "$@"; code=$?
        mv patchwalk-out/journal . && umount patchwalk-out && mv journal patchwalk-out && exit $code"#;
    let wrapper = ["unshare", "--map-root-user", "--mount", "sh", "-c", small_disk, "sh"];
    let stage = Stage::with_pages("counter", PATCHED).within(&wrapper);
    let full = stage.check(BY_EVENT);
    assert_eq!(full.code, Some(2));
    assert!(full.stderr.contains("No space left on device") && full.stderr.contains("--resume"));

    let resumed = stage.check(&[BY_EVENT, &["--resume"]].concat());
    resumed.expect(1, ["transient changed text: Two words"]);
    assert!(resumed.stderr.contains(&format!("Going on after {} tours", resumed.tours().len())));
}

#[test]
fn merged_shards_are_one_run_and_a_wrong_set_is_named() {
    let stage = Stage::with_pages("counter", UNPATCHED);
    stage.run(&["rip", "before", "--out", "plan"]);
    for (shard, out) in [("1/2", "one"), ("2/2", "two"), ("1/1", "other")] {
        stage.check(&[&BY_EDGE[..], &["--plan", "plan/run.pwalk", "--shard", shard, "--out", out]].concat());
    }
    let merged = stage.run(&["merge", "two/report.html", "one/run.pwalk"]);
    merged.expect_clean();
    assert_eq!(merged.gist(), stage.check(&BY_EDGE).gist());

    assert!(stage.run(&["merge", "one/run.pwalk"]).sentences("unfinished").contains("1 shard is missing: 2/2"));
    let with = |second: &str| stage.run(&["merge", "one/run.pwalk", second, "--out", "none"]);
    with("one/report.html").expect_refusal("shard 1/2 is given twice", "leave one out");
    with("other/run.pwalk").expect_refusal("other/run.pwalk is from another run", "run that shard again");
    with("plan/run.pwalk").expect_refusal("plan/run.pwalk is not a whole shard", "--shard I/N");
}

/// Stand-ins for Slurm's commands, with two clusters. Jobs go to the second, and run only once `squeue` has shown them.
pub fn with_a_cluster(stage: Stage) -> Stage {
    let sbatch = r#"for word; do
            case $word in --array=*) tasks=${word#*=} ;; --wrap=*) line=${word#*=} ;; esac
        done
        case $* in *--dependency=*--clusters=far*) ;; *--dependency=*) exit 1 ;; esac
        for task in $(seq "${tasks%-*}" "${tasks#*-}"); do
            echo "(export SLURM_ARRAY_TASK_ID=$task ${NODE_DATABASE:+DPKG_ADMINDIR=$NODE_DATABASE}; $line)"
        done >>"$TMPDIR/queue"
        echo '7;far'"#;
    let squeue = r#"case "$SQUEUE_PARTITION:$*" in :*--clusters=far*) echo 'CLUSTER: far' ;; *) exit ;; esac
        [ -e "$TMPDIR/queue" ] || exit 0
        echo 7
        sh "$TMPDIR/queue" >&2
        rm "$TMPDIR/queue""#;
    stage.script("slurm/sbatch", sbatch);
    stage.script("slurm/squeue", squeue);
    let path = format!("{}:{}", stage.path("slurm").display(), std::env::var("PATH").unwrap());
    stage.env("PATH", path).env("SQUEUE_PARTITION", "other")
}

#[test]
fn shards_are_awaited_on_their_own_cluster_whatever_squeue_is_set_to_show() {
    let stage = with_a_cluster(Stage::with_pages("counter", UNPATCHED));
    stage.check(&[BY_EVENT, &["--slurm", "--shards", "2"]].concat()).expect_clean();
}

#[test]
#[ignore = "it needs Slurm; `make slow` installs that, and runs it"]
fn slurm_runs_the_shards_though_one_is_stopped_and_requeued() {
    let options = [&BY_EDGE[..], &["--isolated"]].concat();
    let stage = Stage::with_pages("counter", PATCHED).within(&[concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/slurm")]);
    let merged = stage.check(&[&options[..], &["--slurm", "--shards", "2"]].concat());
    assert!(merged.text("task-1.log").contains("REQUEUE") && merged.text("task-1.log").contains("Going on after "));
    assert_eq!(merged.gist(), Stage::with_pages("counter", PATCHED).check(&options).gist());
}

#[test]
fn a_run_is_resumed_only_on_the_same_application_wherever_its_outputs_lie() {
    let stage = Stage::with_pages("counter", UNPATCHED).comparing(&["before/index.html", "after/index.html"]);
    let options = [BY_EVENT, &["--resume", "--out", "after/checked"]].concat();
    stage.check(&options).expect_clean();
    let again = stage.check(&options);
    assert!(again.code == Some(0) && again.stderr.contains("Going on after "));
    stage.write("after/patch.js", "export const PATCH = 'patched';");
    assert_eq!(stage.check(&options).code, Some(2));
}

#[test]
fn a_run_of_two_commands_is_not_resumed_after_one_has_changed() {
    let stage = Stage::with_jars("counter", UNPATCHED).comparing(&["java -jar before.jar", "java -jar after.jar"]);
    stage.check(BY_EVENT).expect_clean();
    stage.jar("after.jar", "counter", PATCHED);
    assert_eq!(stage.check(&[BY_EVENT, &["--resume"]].concat()).code, Some(2));
}

#[test]
fn outputs_inside_a_folder_change_no_checksum() {
    let stage = Stage::with_pages("counter", PATCHED);
    let fault = stage.check(&[ONCE, &["--out", "after/checked"]].concat()).expect_seen("changed text");
    assert_eq!(stage.run(&["replay", "after/checked/run.pwalk", &fault.id]).code, Some(1));
}
