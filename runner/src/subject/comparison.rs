//! What the patch changes, worked out before anything starts.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use patchwalk_changes::Host;
use patchwalk_core::patch::{Changes, Unguided};
use patchwalk_core::state::Pair;

use super::progress::Task;
use super::{Subject, inventory};
use crate::privacy::{Secrecy, scrub_command, tokens};

/// Less work than this is never stopped, so a small application gets its report however short the budget is.
const BETWEEN_CHECKS: Duration = Duration::from_secs(1);

/// Also tells AFTER where its probes go. `conceal` takes the user's own secrets out of a text.
pub(crate) fn compare(subjects: &mut [Subject], conceal: impl Fn(&str) -> String) -> Result<Changes> {
    let no_files = Changes { unguided: Some(Unguided::NoFiles), ..Changes::default() };
    let [before, after] = subjects else { return Ok(no_files) };
    let Some(files) = inventory::list(Pair::new(before, after))? else { return Ok(no_files) };

    let (mut task, is_stopped) = (Task::begin("looking for what the patch changes"), AtomicBool::new(false));
    let host = Host {
        is_stopped: &|| is_stopped.load(Ordering::Relaxed),
        names_a_secret: |name| Secrecy::of(name) > Some(Secrecy::Possible),
    };
    let (mut changes, targets) = thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        let (files, host) = (&files, &host);
        scope.spawn(move || sender.send(patchwalk_changes::compare(files, host)).is_ok());
        loop {
            match receiver.recv_timeout(BETWEEN_CHECKS) {
                Err(RecvTimeoutError::Timeout) => {
                    task.check().inspect_err(|_| is_stopped.store(true, Ordering::Relaxed))?
                }
                result => break anyhow::Ok(result?),
            }
        }
    })?;
    after.targets = targets;

    // A program's strings go into the bundle, and a server's may be its keys.
    let conceal = |text: &str| scrub_command::conceal_home(&conceal(text));
    let is_plain = |text: &str| tokens::logged(text) == text && conceal(text) == text;
    for file in &mut changes.files {
        file.path = conceal(&file.path);
        file.texts.retain(|text| is_plain(text));
    }
    for function in &mut changes.functions {
        function.name = conceal(&tokens::shown(&function.name));
        function.leads.retain(|lead| is_plain(&lead.text));
    }
    Ok(changes)
}
