//! `export` and `import`.

use std::path::Path;

use anyhow::Result;
use patchwalk_core::bundle::RunInfo;
use patchwalk_core::evidence::Evidence;
use patchwalk_core::export::{graph, playwright_test};
use patchwalk_core::settings::{Mode, Settings};
use patchwalk_core::state::{Pair, Side, Snapshot};
use patchwalk_core::summary::judge;
use patchwalk_core::trace::{Purpose, Step, TourRequest, Trace};

use super::stored;
use crate::cli::Format;
use crate::failure::Failure;
use crate::files::file_name;
use crate::input::guitar;
use crate::output::Outputs;

pub(super) fn export(bundle: &Path, format: Format, finding: Option<&str>) -> Result<String> {
    let bundle = stored::open(bundle)?;
    let evidence = bundle.evidence(bundle.oracle());
    Ok(match format {
        Format::Dot => graph::dot(&evidence.graphs.before),
        Format::Json => graph::json(&evidence.graphs.before).to_string(),
        Format::Tests => graph::tests(&evidence.graphs.before),
        Format::Playwright => {
            let summary = judge(&evidence, bundle.about());
            let finding = stored::finding(&summary, finding.unwrap_or_default())?;
            playwright_test(finding, &evidence, bundle.about().clock).map_err(|why| {
                Failure::new(
                    format!("finding {} cannot be a Playwright test: {why}", finding.id),
                    "use `patchwalk replay`",
                )
            })?
        }
    })
}

/// The run has one tour, which shows all the windows and does nothing.
pub(super) fn import(gui: &Path, efg: &Path, outputs: &Outputs) -> Result<()> {
    let (state, outline) = guitar::graph(gui, efg)?;
    let settings = Settings { mode: Mode::Rip, no_sampling: true, outline, ..Settings::default() };
    let mut evidence = Evidence::new(settings.clone(), settings.oracle);
    let states = Pair::new(state, Snapshot::default());
    let start = Step {
        acts: Pair::default(),
        aim: None,
        states,
        ends_test: false,
        is_detour: false,
        is_screened: false,
        is_extra: false,
        reach: Default::default(),
    };
    evidence.absorb(Trace::new(TourRequest::new(Purpose::Rip, Some(Side::Before)), vec![start]));
    let about = RunInfo {
        version: env!("CARGO_PKG_VERSION").to_owned(),
        subjects: Pair::new(file_name(gui), String::new()),
        settings,
        ..RunInfo::default()
    };
    outputs.write(&judge(&evidence, &about), &evidence)
}
