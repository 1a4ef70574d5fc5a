//! Tours waste few steps.

use patchwalk_core::settings::{Criterion, Settings};
use patchwalk_core::state::Pair;

use crate::application::{Application, Control, Effect};
use crate::gather;

#[test]
fn edges_take_little_more_than_the_fewest_steps() {
    let tools = |kind: &'static str, many| (0..many).map(move |number| Control::saying(&format!("{kind} {number}")));
    let menus =
        ["File", "Edit", "View"].into_iter().flat_map(|menu| tools(menu, 12).map(move |item| item.in_menu(menu)));
    let dialog = tools("Option", 15).chain([Control::new("OK", Effect::Close)]).map(|control| control.in_window(1));
    let application =
        Application::of(tools("Tool", 30).chain(menus).chain(dialog).chain([Control::new("Options", Effect::Open(1))]));
    let settings = Settings { coverage: Some(Criterion::Edge), ..Settings::default() };
    let evidence = gather(Pair::new(&application, &application), &settings);
    let (edges, fewest) = (evidence.graphs.before.coverage().edges, evidence.graphs.before.fewest_steps());
    assert_eq!(edges.covered, edges.total - edges.infeasible);
    assert!(
        100 * evidence.compared_steps() <= 110 * fewest,
        "{} steps, {fewest} at least, {edges:?}",
        evidence.compared_steps()
    );
}
