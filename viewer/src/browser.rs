//! What `www/loader.js` does for the viewer.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = saveFile)]
    pub fn save_file(name: &str, text: &str);

    /// Saves this page with another body.
    #[wasm_bindgen(js_name = savePage)]
    pub fn save_page(name: &str, body: &str);

    #[wasm_bindgen(js_name = copyText)]
    pub fn copy_text(text: &str);

    #[wasm_bindgen(js_name = chooseFile)]
    pub fn choose_file();

    #[wasm_bindgen(js_name = showFailure)]
    pub fn show_failure(message: &str);

    #[wasm_bindgen(js_name = loadText)]
    pub fn load_text(name: &str) -> Option<String>;

    /// Says whether the browser has kept it.
    #[wasm_bindgen(js_name = storeText)]
    pub fn store_text(name: &str, text: &str) -> bool;

    /// While it is set, the reader is asked before the review is lost.
    #[wasm_bindgen(js_name = setUnsaved)]
    pub fn set_unsaved(is_unsaved: bool);
}
