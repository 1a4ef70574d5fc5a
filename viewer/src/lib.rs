//! The application inside a report. It draws what `patchwalk_core::present` works out.

mod app;
mod band;
mod browser;
mod errors_page;
mod finding;
mod graph;
mod navigation;
mod oracles_page;
mod overview;
mod parts;
mod review;
mod screenshots;
mod session;
mod sketch;
mod step;
mod tests_page;

use std::any::Any;
use std::cell::RefCell;

use leptos::prelude::*;
use patchwalk_core::present::Run;
use patchwalk_core::present::page::{self, Front};
use wasm_bindgen::prelude::*;

use crate::app::App;
use crate::session::Session;

thread_local! {
    /// Dropping it takes the report off the page.
    static SHOWN: RefCell<Option<Box<dyn Any>>> = const { RefCell::new(None) };
}

/// Shows the report that the page was written with.
#[wasm_bindgen]
pub fn start(bundle: Vec<u8>, front: &[u8]) -> Result<(), JsError> {
    let front = Front::parse(front);
    let run = Run::open(bundle.into(), front.as_ref().map(|front| front.judgement.oracle()))?;
    show(run, front);
    Ok(())
}

/// Shows another bundle or report instead. If that cannot be opened, the one on the page stays.
#[wasm_bindgen]
pub fn open_file(file: Vec<u8>) -> Result<(), JsError> {
    let (bundle, review) = page::unpack(file);
    let mut run = Run::open(bundle.into(), None)?;
    run.about.review = review.unwrap_or(run.about.review);
    SHOWN.take();
    navigation::go("#/");
    show(run, None);
    Ok(())
}

fn show(run: Run, front: Option<Front>) {
    SHOWN.set(Some(Box::new(leptos::mount::mount_to(gloo::utils::body(), move || {
        view! { <App session=Session::begin(run, front) /> }
    }))));
}
