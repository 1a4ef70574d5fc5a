//! Steps of a web application as statements of Playwright.

use serde_json::json;

use crate::state::{Action, Node, Offer, Place, Prop, Role, View};

/// What a test does to perform an event. It is none for what Playwright has no plain way to do.
pub fn statement(view: &View, offer: &Offer, text: Option<&str>) -> Option<String> {
    let (node, target) = (&view.widget(offer.place).node, || locator(view, offer.place));
    let on_it = |call: &str| Some(format!("await {}.{call};", target()?));
    let resize = |width: u32| Some(format!("await page.setViewportSize({{ width: {width}, height: 1024 }});"));
    match offer.action {
        Action::Select if node.role == Role::Choice => {
            let list = Place { widget: view.widget(offer.place).parent?, ..offer.place };
            Some(format!("await {}.selectOption({{ label: {} }});", locator(view, list)?, json!(node.caption())))
        }
        Action::Click | Action::Select | Action::Expand | Action::Collapse => on_it("click()"),
        Action::DoubleClick => on_it("dblclick()"),
        Action::RightClick => on_it(r#"click({ button: "right" })"#),
        Action::Hover => on_it("hover()"),
        Action::Increase => on_it(r#"press("ArrowUp")"#),
        Action::Decrease | Action::PressDown => on_it(r#"press("ArrowDown")"#),
        Action::PressEnter => on_it(r#"press("Enter")"#),
        Action::PressTab => on_it(r#"press("Tab")"#),
        Action::SelectAll => on_it("selectText()"),
        Action::Clear => on_it("clear()"),
        action if action.pastes() => on_it(&format!("fill({})", json!(view.input(offer)))),
        action if action.types() => {
            let typing = on_it(&format!("pressSequentially({})", json!(text.unwrap_or(view.input(offer)))))?;
            Some(format!("{}\n{typing}", on_it("selectText()")?))
        }
        Action::PressEscape => Some(r#"await page.keyboard.press("Escape");"#.to_owned()),
        Action::PressShortcut => {
            Some(format!("await page.keyboard.press({});", json!(node.get(Prop::Shortcut).replace("Ctrl", "Control"))))
        }
        Action::ClickOutside => Some("await page.mouse.click(2, 2);".to_owned()),
        Action::Scroll => Some("await page.mouse.wheel(0, 100000);".to_owned()),
        Action::Back => Some("await page.goBack();".to_owned()),
        Action::Reload => Some("await page.reload();".to_owned()),
        Action::Shrink => resize(700),
        Action::Narrow => resize(390),
        Action::PageDown => Some("await page.evaluate(() => scrollBy(0, 0.9 * innerHeight));".to_owned()),
        Action::Darken => Some(r#"await page.emulateMedia({ colorScheme: "dark" });"#.to_owned()),
        Action::Lighten => Some(r#"await page.emulateMedia({ colorScheme: "light" });"#.to_owned()),
        Action::Restore => resize(1280),
        _ => None,
    }
}

/// Finds one widget, by what a person sees of it if that can be.
pub fn locator(view: &View, place: Place) -> Option<String> {
    let own = lookalikes(&view.widget(place).node)?;
    let places =
        view.visible().flat_map(|(window, all)| (0..all.widgets.len()).map(move |widget| Place { window, widget }));
    let alike = Vec::from_iter(places.filter(|other| lookalikes(&view.widget(*other).node).as_ref() == Some(&own)));
    let frames = view.windows[place.window].lineage(place.widget).skip(1);
    let is_framed = frames
        .map(|widget| &view.widget(Place { widget, ..place }).node)
        .any(|above| above.get(Prop::Class) == "frame");
    let scope = if is_framed { r#"page.frameLocator("iframe")"# } else { "page" };
    Some(match alike.iter().position(|other| *other == place)? {
        0 => format!("{scope}.{own}.first()"),
        index => format!("{scope}.{own}.nth({index})"),
    })
}

/// Finds a widget and all that look like it.
pub fn lookalikes(node: &Node) -> Option<String> {
    let (name, id) = (node.first_of(&[Prop::Name, Prop::Label, Prop::Tooltip]), node.get(Prop::Id));
    let shown = |finder: String| Some(format!("{finder}.filter({{ visible: true }})"));
    match aria_role(node.role) {
        _ if node.role.is_content() && node.role != Role::Image && !node.get(Prop::Text).is_empty() => {
            shown(format!("getByText({}, {{ exact: true }})", json!(node.get(Prop::Text))))
        }
        // Fields have many roles in ARIA, and some have none.
        _ if node.role.family() == Role::TextField && !name.is_empty() => {
            let by =
                if node.first_of(&[Prop::Name, Prop::Label]).is_empty() { "getByPlaceholder" } else { "getByLabel" };
            shown(format!("{by}({}, {{ exact: true }})", json!(name)))
        }
        Some(role) if !name.is_empty() => {
            Some(format!("getByRole({}, {{ name: {}, exact: true }})", json!(role), json!(name)))
        }
        _ if !id.is_empty() && !id.contains('#') && !node.role.is_window() => {
            let classes = String::from_iter(id.split(' ').map(|class| format!("[class~={}]", json!(class))));
            shown(format!("locator({})", json!(format!("[id={id}], [name={id}], {classes}", id = json!(id)))))
        }
        role => Some(format!("getByRole({})", json!(role?))),
    }
}

fn aria_role(role: Role) -> Option<&'static str> {
    Some(match role {
        Role::Button | Role::ToggleButton => "button",
        Role::Link => "link",
        Role::CheckBox => "checkbox",
        Role::RadioButton => "radio",
        Role::Tab => "tab",
        Role::MenuItem => "menuitem",
        Role::CheckMenuItem => "menuitemcheckbox",
        Role::RadioMenuItem => "menuitemradio",
        Role::ComboBox => "combobox",
        Role::TextField | Role::TextArea => "textbox",
        Role::Slider => "slider",
        Role::Spinner => "spinbutton",
        Role::ColumnHeader => "columnheader",
        Role::Table => "table",
        Role::Image => "img",
        Role::Dialog => "dialog",
        _ => return None,
    })
}
