//! What Patchwalk itself does to a page is not held against the application.

use crate::support::{BY_EVENT, Stage, UNPATCHED};

#[test]
fn a_page_that_replaces_the_browsers_functions_is_no_hang() {
    let stage = Stage::with_pages("counter", UNPATCHED);
    let page = std::fs::read_to_string(stage.path("after/page.js")).unwrap();
    stage.write("after/page.js", page + "performance.getEntriesByType = window.Map = () => undefined;");
    stage.check(BY_EVENT).expect_clean();
}

#[test]
fn a_failure_of_the_pages_script_is_an_error_of_patchwalk() {
    let stage = Stage::with_pages("counter", UNPATCHED);
    let page = std::fs::read_to_string(stage.path("after/page.js")).unwrap();
    stage.write("after/page.js", page + "Array.prototype.map = Array.prototype.filter = () => undefined;");
    assert_eq!(stage.check(BY_EVENT).code, Some(2));
}

#[test]
fn an_icon_that_lets_clicks_through_is_no_dialog() {
    let stage = Stage::with_pages("counter", UNPATCHED);
    let icon = "<span style='position: absolute; left: 9px; top: 9px; pointer-events: none; cursor: pointer'>v</span>";
    stage.write_both("index.html", &format!("<select><option>Attic<option>Cellar</select>{icon}<button>Book</button>"));
    stage.check(BY_EVENT).expect_clean();
}
