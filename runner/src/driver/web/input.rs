//! Performs an event with the mouse and the keyboard.

mod keyboard;

use anyhow::Result;
use patchwalk_core::state::{Action, Node};
use serde_json::{Value, json};

use self::keyboard::{DOWN, ENTER, ESCAPE, TAB, UP};
use super::connection::text;
use super::guard::Look;
use super::prompt::{Answer, Prompt};
use super::uploads;
use super::visit::{FULL_WIDTH, Visit, screen};

/// How much of the pages' time passes between two parts of one gesture.
const PAUSE_MILLIS: u64 = 20;
/// Libraries begin a drag only after the pointer has gone some way.
const MOVES_OF_A_DRAG: u8 = 4;
pub(super) const MOUSE: &str = "Input.dispatchMouseEvent";
const SHRUNKEN_WIDTH: u32 = 700;
const PHONE_WIDTH: u32 = 390;
const MAX_TAB_STOPS: usize = 60;

/// One person's hand on one widget.
pub(super) struct Gesture<'a, 'b> {
    visit: &'a mut Visit<'b>,
    session: &'a str,
    /// The frames on the way to the widget, outermost first.
    frames: Vec<String>,
    pauses: u64,
    /// Where the pointer is on the widget, in its own frame.
    pub point: Option<Value>,
    /// The same, from when the widget was found.
    found_at: Option<Value>,
}

impl<'a, 'b> Gesture<'a, 'b> {
    /// Finds the widget at a path within a tab's windows. There is none if it has gone, or is disabled.
    pub fn toward(visit: &'a mut Visit<'b>, session: &'a str, path: &[usize], action: Action) -> Result<Option<Self>> {
        let frames = vec![visit.tab(session)?.target.clone()];
        let (mut gesture, mut path) =
            (Self { visit, session, frames, pauses: 0, point: None, found_at: None }, json!(path));
        loop {
            let mut found = gesture.ask("choose", json!([path, matches!(action, Action::Click | Action::Select)]))?;
            gesture.found_at = found.get("point").cloned();
            match found["frame"].as_str() {
                Some(frame) => gesture.frames.push(frame.to_owned()),
                None => return Ok((!found.is_null() && found["path"].is_null()).then_some(gesture)),
            }
            path = found["path"].take();
        }
    }

    pub fn frame(&self) -> &str {
        self.frames.last().expect("a gesture begins in the main frame")
    }

    /// Tells the guard of real hosts what is about to be used.
    pub fn inform_guard(&mut self, control: &Node, action: Action, typed: &str) -> Result<()> {
        if self.visit.site.is_some_and(|site| site.is_read_only) {
            let look = Look::of(&self.ask("signs", json!([action == Action::PressEnter]))?);
            self.visit.traffic.guard.begin_step(control, look, typed);
            // The page must know before its handlers run.
            self.ask("guardState", json!([]))?;
        }
        Ok(())
    }

    /// Gives false, having done nothing, if the widget is out of reach.
    pub fn perform(&mut self, action: Action, typed: &str) -> Result<bool> {
        match action {
            Action::Back => drop(self.ask("goBack", json!([]))?),
            Action::Reload => {
                self.visit.tab(self.session)?.expect_navigation(&self.frames[0]);
                self.visit.call(self.session, "Page.reload", json!({}))?;
            }
            Action::Scroll | Action::PageDown => {
                park_pointer(self.visit, self.session)?;
                self.ask(if action == Action::Scroll { "scrollDown" } else { "pageDown" }, json!([]))?;
            }
            Action::TabThrough => {
                park_pointer(self.visit, self.session)?;
                self.ask("beginTabbing", json!([]))?;
                for _ in 0..MAX_TAB_STOPS {
                    self.press(TAB)?;
                    if self.ask("noteTabStop", json!([self.visit.time() + PAUSE_MILLIS]))? != true {
                        break;
                    }
                }
            }
            Action::Darken | Action::Lighten => {
                let scheme = json!({"name": "prefers-color-scheme", "value": if action == Action::Darken { "dark" } else { "light" }});
                self.visit.call(self.session, "Emulation.setEmulatedMedia", json!({"features": [scheme]}))?;
            }
            Action::Close => {
                let target = self.frames[0].clone();
                self.visit.close(&target);
            }
            Action::Shrink | Action::Narrow | Action::Restore => {
                let width = match action {
                    Action::Shrink => SHRUNKEN_WIDTH,
                    Action::Narrow => PHONE_WIDTH,
                    _ => FULL_WIDTH,
                };
                self.visit.call(self.session, "Emulation.setDeviceMetricsOverride", screen(width))?;
            }
            Action::PressShortcut => {
                let shortcut = self.ask("shortcut", json!([]))?;
                self.press_together(text(&shortcut))?;
            }
            Action::PressEscape => self.press(ESCAPE)?,
            Action::PressEnter | Action::PressTab | Action::PressDown | Action::Increase | Action::Decrease => {
                // Otherwise whatever has scrolled under the pointer would light up.
                if self.ask("focusTarget", json!([]))? == true {
                    park_pointer(self.visit, self.session)?;
                }
                self.pause()?;
                self.press(match action {
                    Action::PressEnter => ENTER,
                    Action::PressTab => TAB,
                    Action::Increase => UP,
                    _ => DOWN,
                })?;
            }
            _ => return self.use_pointer(action, typed),
        }
        Ok(true)
    }

    fn use_pointer(&mut self, action: Action, typed: &str) -> Result<bool> {
        let Some(mut point) = self.locate(action)? else { return Ok(false) };
        if action == Action::Submit {
            while let Value::String(value) = self.ask("fillNext", json!([uploads::SAMPLES]))? {
                if !value.is_empty() {
                    self.visit.call(self.session, "Input.insertText", json!({"text": value}))?;
                }
                self.pause()?;
            }
            // Filling may have opened something over the button.
            let Some(moved) = self.locate(action)? else { return Ok(true) };
            point = moved;
        }
        // A move waits for a frame, unless a press comes right behind it.
        match action {
            Action::Hover | Action::Select => self.mouse("mouseMoved", &point, "none", 0)?,
            _ => self.visit.send(self.session, MOUSE, mouse_event("mouseMoved", &point, "none", 0)),
        }
        match action {
            Action::Hover => {}
            Action::Select if self.ask("selectOption", json!([]))? == true => {}
            Action::Drag => self.drag(&point)?,
            Action::RightClick => self.click(&point, "right", 1)?,
            Action::DoubleClick => (1..=2).try_for_each(|count| self.click(&point, "left", count))?,
            _ => self.click(&point, "left", 1)?,
        }
        if action.types() || action == Action::SelectAll {
            self.pause()?;
            if self.ask("beginTyping", json!([typed]))? == true {
                self.type_over(action, typed)?;
            }
        }
        Ok(true)
    }

    fn drag(&mut self, start: &Value) -> Result<()> {
        let offset = self.ask("dropOffset", json!([self.point]))?;
        let on_the_way = |moves: u8| {
            let along = |axis: &str| {
                let [from, by] = [start, &offset].map(|point| point[axis].as_f64().unwrap_or_default());
                from + by * f64::from(moves.min(MOVES_OF_A_DRAG)) / f64::from(MOVES_OF_A_DRAG)
            };
            json!({"x": along("x"), "y": along("y")})
        };
        self.mouse("mousePressed", start, "left", 1)?;
        // A place takes a drop only once the pointer has moved within it.
        for moves in 1..=MOVES_OF_A_DRAG + 1 {
            self.pause()?;
            self.mouse("mouseMoved", &on_the_way(moves), "left", 0)?;
        }
        self.pause()?;
        self.mouse("mouseReleased", &on_the_way(MOVES_OF_A_DRAG), "left", 1)
    }

    /// The point of the tab at which to act.
    fn locate(&mut self, action: Action) -> Result<Option<Value>> {
        let known = self.found_at.take();
        let mut point = known.map_or_else(|| self.ask("locate", json!([action == Action::ClickOutside])), Ok)?;
        self.point = Some(point.clone()).filter(|_| action != Action::Hover);
        for outer in self.frames.clone().iter().rev().skip(1) {
            if !point.is_null() {
                point = self.visit.ask(self.session, outer, "locateInFrame", json!([point]))?;
            }
        }
        Ok(Some(point).filter(|point| !point.is_null()))
    }

    fn click(&mut self, point: &Value, button: &str, count: u8) -> Result<()> {
        self.mouse("mousePressed", point, button, count)?;
        self.pause()?;
        self.mouse("mouseReleased", point, button, count)
    }

    fn mouse(&mut self, kind: &str, point: &Value, button: &str, count: u8) -> Result<()> {
        let call = if kind == "mouseMoved" { Visit::call_while_drawing } else { Visit::call };
        call(self.visit, self.session, MOUSE, mouse_event(kind, point, button, count)).map(drop)
    }

    /// Pages count on their shortest timers having run between a person's inputs.
    fn pause(&mut self) -> Result<()> {
        self.pauses += 1;
        self.ask("pause", json!([self.visit.time() + self.pauses.min(25) * PAUSE_MILLIS])).map(drop)
    }

    fn ask(&mut self, function: &str, arguments: Value) -> Result<Value> {
        let frame = self.frame().to_owned();
        self.visit.ask(self.session, &frame, function, arguments)
    }
}

fn mouse_event(kind: &str, point: &Value, button: &str, count: u8) -> Value {
    json!({"type": kind, "x": point["x"], "y": point["y"], "button": button, "clickCount": count})
}

/// Takes the pointer off the page.
pub(super) fn park_pointer(visit: &mut Visit<'_>, session: &str) -> Result<()> {
    visit.call_while_drawing(session, MOUSE, parking()).map(drop)
}

pub(super) fn parking() -> Value {
    json!({"type": "mouseMoved", "x": -1, "y": -1})
}

/// Acts on a widget of one of the browser's own dialogs.
pub(super) fn answer_prompt(
    visit: &mut Visit<'_>,
    session: &str,
    widget: &Node,
    action: Action,
    typed: &str,
) -> Result<()> {
    let tab = visit.tab(session)?;
    let accept = match tab.prompt.as_mut().map(|prompt| prompt.answer(widget, action, typed)) {
        None | Some(Answer::Typed) => return Ok(()),
        Some(answer) => matches!(answer, Answer::Accept),
    };
    match tab.prompt.take() {
        Some(Prompt::Question { input, kind, .. }) => {
            if kind == "beforeunload" && accept {
                let main = tab.target.clone();
                tab.expect_navigation(&main);
            }
            visit.call(session, "Page.handleJavaScriptDialog", json!({"accept": accept, "promptText": input}))?;
        }
        Some(Prompt::FileChooser { field }) if accept => {
            let accepted = visit.apply(session, field, "function () { return this.accept }")?;
            let files = [uploads::sample_for(text(&accepted))];
            visit.call(session, "DOM.setFileInputFiles", json!({"backendNodeId": field, "files": files}))?;
        }
        Some(Prompt::FileChooser { field }) => {
            visit.apply(
                session,
                field,
                "function () { this.dispatchEvent(new Event('cancel', { bubbles: true })) }",
            )?;
        }
        None => {}
    }
    Ok(())
}
