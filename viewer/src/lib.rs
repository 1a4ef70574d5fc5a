//! The application inside a report. It draws what `patchwalk_core::present` works out.

mod app;
mod band;
mod finding;
mod graph;
mod navigation;
mod overview;
mod parts;
mod sketch;
mod step;
mod tests_page;

use std::sync::Arc;

use leptos::prelude::*;
use patchwalk_core::Bundle;
use wasm_bindgen::prelude::*;

use crate::app::App;

/// Shows the report of `bundle`, judged by the oracle of that name unless the link names another.
#[wasm_bindgen]
pub fn start(bundle: Vec<u8>, oracle: &str) -> Result<(), JsError> {
    let bundle = Arc::new(Bundle::open(&bundle)?);
    let usual_oracle = oracle.parse().unwrap_or(bundle.oracle());
    mount_to_body(move || view! { <App bundle usual_oracle /> });
    Ok(())
}
