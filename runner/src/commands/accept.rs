//! `accept`.

use std::path::Path;

use anyhow::Result;
use patchwalk_core::Finding;
use patchwalk_core::bundle::RunInfo;
use patchwalk_core::findings::Mark;
use patchwalk_core::state::words::count;
use patchwalk_core::summary::judge;

use super::stored;
use crate::input::accept_file::AcceptFile;
use crate::output::{line_of, say};

pub(super) fn run(path: &Path, ids: &[String], reason: Option<String>, accepted: Option<&Path>) -> Result<()> {
    let bundle = stored::open(path)?;
    let mut file = AcceptFile::find_or_begin(accepted)?;
    let about = RunInfo { accepted: file.entries.clone(), ..bundle.about().clone() };
    let summary = judge(&bundle.evidence(bundle.oracle()), &about);
    let chosen: Vec<&Finding> = match ids {
        [] => {
            let open = summary.findings.iter().filter(|finding| !finding.accepted);
            let (bugs, others): (Vec<_>, _) = open.partition(|it| about.review.of(&it.id).mark == Some(Mark::Bug));
            bugs.iter().for_each(|bug| say(&format!("{} (left out: the review calls it a bug)", line_of(bug))));
            others
        }
        ids => ids.iter().map(|id| stored::finding(&summary, id)).collect::<Result<_, _>>()?,
    };
    if chosen.is_empty() {
        say("There is no finding left to accept.");
        return Ok(());
    }
    let mut lines = Vec::new();
    for finding in &chosen {
        let reason = reason.clone().unwrap_or_else(|| finding.usual_reason(&about.subjects.after));
        lines.push(line_of(finding));
        file.add(finding.acceptance(reason));
    }
    file.save()?;
    say(&format!("{}\nAccepted {} in {}.", lines.join("\n"), count(chosen.len(), "finding"), file.path.display()));
    Ok(())
}
