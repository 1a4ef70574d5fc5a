//! `explain`.

use std::path::Path;

use anyhow::Result;
use patchwalk_core::findings::explain;
use patchwalk_core::summary::judge;

use super::stored;
use crate::failure::Failure;
use crate::output::line_of;

pub(super) fn run(path: &Path, id: &str) -> Result<String> {
    let bundle = stored::open(path)?;
    let evidence = bundle.evidence(bundle.oracle());
    let summary = judge(&evidence, bundle.about());
    let finding = stored::finding(&summary, id)?;
    let too_little =
        || Failure::new(format!("{} is an excerpt, which holds too little", path.display()), "give the whole run");
    let lines = explain(finding, &evidence).filter(|_| bundle.about().excerpt.is_none()).ok_or_else(too_little)?;
    Ok(format!("{}\n\n{}", line_of(finding).trim_start(), lines.join("\n")))
}
