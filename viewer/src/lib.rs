//! The application inside a report. It draws what `patchwalk_core::present` works out.

mod app;
mod band;
mod browser;
mod draft;
mod errors_page;
mod finding;
mod graph;
mod navigation;
mod oracles_page;
mod overview;
mod parts;
mod patch_page;
mod review;
mod runs;
mod screenshots;
mod session;
mod sketch;
mod step;
mod strip;
mod tests_page;
mod top;

use patchwalk_core::present::Run;
use patchwalk_core::present::page::Front;
use patchwalk_core::present::route::Page;
use wasm_bindgen::prelude::*;

/// Shows the report that the page was written with.
#[wasm_bindgen]
pub fn start(bundle: Vec<u8>, front: &[u8]) -> Result<(), JsError> {
    let front = Front::parse(front);
    runs::add(Run::of_page(bundle.into(), front.as_ref())?, front);
    Ok(())
}

/// Shows another bundle or report instead. If that cannot be opened, the one on the page stays.
#[wasm_bindgen]
pub fn open_file(file: Vec<u8>) -> Result<(), JsError> {
    let run = Run::of_file(file)?;
    if navigation::current_route().run != Some(run.key) {
        navigation::go(&run.href(Page::default(), run.usual_oracle));
    }
    runs::add(run, None);
    Ok(())
}
