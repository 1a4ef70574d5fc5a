//! A finding as a Playwright test, which passes on the old version and fails on the new.

use serde_json::json;

use super::playwright::{locator, lookalikes, statement};
use crate::Finding;
use crate::evidence::Evidence;
use crate::state::{Node, Pair, Place, Prop, Role, Side, View, Views};

/// Otherwise it says what Playwright cannot be made to do. `clock` is the pages' time at the start, in seconds.
pub fn playwright_test(finding: &Finding, evidence: &Evidence, clock: u64) -> Result<String, String> {
    let (trace, end, mut views) =
        (evidence.tours.trace(finding.basis.at.tour), finding.basis.at.step, Views::default());
    let page = trace.steps[0].states[trace.request.lead()].windows.first().filter(|page| page.is_a_page());
    page.ok_or("it is not of a web application")?;
    if trace.request.alone.is_some() {
        return Err("only one version has its controls".to_owned());
    }
    let mut lines = vec![
        "const errors = [];".to_owned(),
        r#"page.on("pageerror", (error) => errors.push(`${error.name}: ${error.message}`));"#.to_owned(),
        format!("await page.clock.install({{ time: {} }});", clock.saturating_mul(1000)),
        "await page.goto(process.env.APP_URL);".to_owned(),
    ];
    for pair in trace.steps[..=end].windows(2) {
        let (Some(act), view) = (&pair[1].acts.before, views.of(&pair[0].states.before)) else { continue };
        let step = view.offer(act.event).and_then(|offer| statement(&view, offer, act.text.as_deref()));
        lines.extend(step.ok_or(format!("it has no plain way to {}", act.words))?.lines().map(str::to_owned));
        // An expectation is met at the first moment that it holds, so the page gets the time that Patchwalk gave it.
        lines.push("await settle(page);".to_owned());
    }
    let shown = trace.steps[end].states.as_ref().map(|state| views.of(state));
    let expectation = expectation(finding, shown.as_ref().map(|view| &**view));
    lines.push(expectation.ok_or(format!("it has no plain way to check a finding of the kind `{}`", finding.kind))?);
    Ok(format!(
        "// Set APP_URL to the address of the version that is to be tested.\n\
         import {{ expect, test }} from \"@playwright/test\";\n\n\
         test.use({{ viewport: {{ width: 1280, height: 1024 }}, timezoneId: \"UTC\", locale: \"en-US\" }});\n\n\
         async function settle(page) {{\n  await page.clock.runFor(2000);\n  await page.waitForTimeout(500);\n}}\n\n\
         test({}, async ({{ page }}) => {{\n  {}\n}});",
        json!(format!("{}: not so that {}", finding.id, finding.title)),
        lines.join("\n  ")
    ))
}

fn expectation(finding: &Finding, views: Pair<&View>) -> Option<String> {
    let expect = |target: Option<String>, matcher: &str| Some(format!("await expect({}).{matcher};", target?));
    let Pair { before, after } = finding.basis.places;
    match (finding.property.as_str(), before, after) {
        ("exception", ..) if finding.kind == "exception" => Some("expect(errors).toEqual([]);".to_owned()),
        ("present", Some(_), _) | ("present", _, Some(_)) => {
            let side = if before.is_some() { Side::Before } else { Side::After };
            let finder = telling_part(views, side, finding.basis.places[side]?)?;
            expect(Some(format!("page.{finder}")), &format!("toHaveCount({})", count(views.before, &finder)))
        }
        (property, Some(place), _) => {
            let (node, target) = (&views.before.widget(place).node, locator(views.before, place));
            match property {
                "enabled" => expect(target, &format!("toBeEnabled({{ enabled: {} }})", node.is(Prop::Enabled))),
                "checked" => expect(target, &format!("toBeChecked({{ checked: {} }})", node.is(Prop::Checked))),
                "selected" | "expanded" => {
                    let negation = if finding.before == "true" { "" } else { "not." };
                    expect(target, &format!("{negation}toHaveAttribute(\"aria-{property}\", \"true\")"))
                }
                "text"
                    if node.role.family() == Role::TextField || matches!(node.role, Role::Spinner | Role::Slider) =>
                {
                    expect(target, &format!("toHaveValue({})", json!(node.get(Prop::Text))))
                }
                // The locator holds the text.
                "text" if node.role.is_content() => expect(target, "toBeVisible()"),
                "name" if !node.role.is_window() => expect(target, "toBeVisible()"),
                "name" => expect(Some("page".to_owned()), &format!("toHaveTitle({})", json!(node.caption()))),
                _ => None,
            }
        }
        _ => None,
    }
}

/// Finds a widget, or something in it, of which the two versions show different numbers.
fn telling_part(views: Pair<&View>, side: Side, place: Place) -> Option<String> {
    let inside = &views[side].windows[place.window].widgets[place.widget..views[side].widget(place).end];
    let is_plain = |node: &&Node| !node.role.is_window() && !node.role.is_member() && !node.caption().is_empty();
    let mut finders = inside.iter().map(|widget| &*widget.node).filter(is_plain).filter_map(lookalikes);
    finders.find(|finder| count(views.before, finder) != count(views.after, finder))
}

fn count(view: &View, finder: &str) -> usize {
    let widgets = view.visible().flat_map(|(_, window)| &window.widgets);
    widgets.filter(|widget| lookalikes(&widget.node).as_deref() == Some(finder)).count()
}
