//! Performs an event, with real input wherever the widget can be pointed at.

use patchwalk_core::geometry::{Point, Rect};
use patchwalk_core::state::{Action, Prop, Role};

use super::accessible::{Accessible, Kind, State};
use super::bus::{Call, Hung};
use super::session::Flavour;
use super::widget::{NO_SOURCE, Widget};
use super::{Agent, chooser, scene};
use crate::driver::display::Button;

const DEEPEST_MENU: usize = 6;
const DRAG_DISTANCE: f64 = 40.0;

impl Agent {
    /// Gives false, having done nothing, if a person could not do it now.
    pub fn perform(&mut self, path: &[usize], action: Action, text: &str) -> Result<bool, Hung> {
        let Some(lineage) = self.scene.follow(path).map(|widgets| Vec::from_iter(widgets.into_iter().cloned())) else {
            return Ok(false);
        };
        let (frame, widget) = (self.scene.frames[path[0]].clone(), &lineage[lineage.len() - 1]);
        let is_only_a_place = lineage[0].is(Prop::ScreenOnly) || widget.source == NO_SOURCE;
        if !is_only_a_place && !self.is_as_read(widget)? {
            return Ok(false);
        }
        let opens_another_menu =
            matches!(&lineage[..], [.., bar, _] if bar.role == Role::MenuBar) && self.scene.has_open_menu();
        if opens_another_menu {
            // The pointer would open it on its way, and the click would close it again.
            self.dismiss()?;
        } else if self.focused != Some(frame.id) && !self.scene.has_open_menu() {
            self.display.activate(*self.focused.insert(frame.id));
        }
        self.begin_step(widget.role == Role::Menu || action == Action::Dismiss)?;
        match action {
            Action::Close => self.display.close(frame.id),
            Action::Dismiss => self.dismiss()?,
            _ if is_only_a_place => return self.use_spot(widget, action, text).map(|()| true),
            Action::PageDown => self.page_down(widget),
            Action::Shrink | Action::Restore => {
                let full_size = &mut self.scene.acquaintances[path[0]].full_size;
                let smaller = Rect {
                    width: (frame.area.width * 0.75).round(),
                    height: (frame.area.height * 0.75).round(),
                    ..frame.area
                };
                let area = full_size
                    .take()
                    .unwrap_or_else(|| full_size.insert(frame.area).overlap(smaller).unwrap_or(smaller));
                self.display.place(frame.id, area);
            }
            Action::PressShortcut => self.display.press(widget.get(Prop::Shortcut)),
            Action::ChooseFile => self.choose_file(path[0], &chooser::path_for(widget, text).to_string_lossy())?,
            Action::Increase | Action::Decrease => {
                self.nudge(widget, if action == Action::Increase { 1.0 } else { -1.0 })
            }
            Action::Select if widget.role == Role::Choice => self.choose(&lineage[lineage.len() - 2], widget)?,
            _ if action.types() || matches!(action, Action::PressEnter | Action::SelectAll) => {
                self.edit(widget, action, text)?
            }
            _ => self.point(widget, action)?,
        }
        // Leaving a submenu would close it.
        if widget.role != Role::Menu {
            self.display.park();
        }
        Ok(true)
    }

    pub fn source(&self, index: usize) -> Accessible {
        self.scene.forest.all[index].clone()
    }

    /// Whether the widget is still usable, and no window has come or gone since it was read.
    fn is_as_read(&self, widget: &Widget) -> Result<bool, Hung> {
        let mut own = self.source(widget.source);
        let was_sensitive = own.is(State::Sensitive);
        let Some(states) = self.session.bus.ask(own.object.call("Accessible.GetState"))?.read::<Vec<u32>>() else {
            return Ok(false);
        };
        own.facts.set_states(&states);
        let stack = self.display.top_levels();
        let is_new_and_modal = |frame: &_| !self.scene.frames.contains(frame) && frame.is_modal;
        let is_gone = |id: u32| !stack.iter().any(|frame| frame.id == id);
        let has_changed = self.scene.frames.iter().any(|frame| is_gone(frame.id))
            || (stack.len() > self.scene.frames.len() + self.scene.popups.len() && stack.iter().any(is_new_and_modal));
        Ok(!has_changed && (own.is(State::Sensitive) || !was_sensitive))
    }

    fn dismiss(&mut self) -> Result<(), Hung> {
        let is_in_bar =
            |window: &Widget| window.all().iter().any(|widget| widget.role == Role::Menu && widget.is(Prop::Expanded));
        let is_of_qt = self.scene.forest.all.first().is_some_and(|first| first.flavour == Flavour::Qt);
        // After its menu has closed, Qt's menu bar keeps the keyboard until Escape is pressed once more.
        let once_more = is_of_qt
            && self.scene.windows.iter().any(is_in_bar)
            && !self.scene.windows.iter().flat_map(|window| &window.children).any(|child| child.role == Role::Popup);
        for _ in 0..DEEPEST_MENU {
            self.display.press("Escape");
            self.wait_for_work()?;
            if !self.display.top_levels().iter().any(|window| window.is_popup) {
                break;
            }
        }
        if once_more {
            self.display.press("Escape");
        }
        Ok(())
    }

    fn point(&mut self, widget: &Widget, action: Action) -> Result<(), Hung> {
        let own = self.source(widget.source);
        let Some(spot) = self.bring_into_view(widget.source)? else {
            let position = own.parent.and_then(|parent| {
                self.scene.forest.all[parent].children.iter().position(|child| *child == widget.source)
            });
            match own.parent.map(|parent| self.source(parent).object).zip(position) {
                Some((list, position)) if action == Action::Select && own.cell.is_none() => {
                    self.session.order(&list, list.call("Selection.SelectChild").with(position as i32));
                }
                _ => self.order(&own, own.object.call("Action.DoAction").with(0)),
            }
            return Ok(());
        };
        self.display.point_at(spot);
        // A menu takes a click only on the item that it has seen the pointer enter.
        self.wait_for_work()?;
        match action {
            Action::RightClick => self.display.click(Button::Right),
            Action::Scroll => self.display.click(Button::WheelDown),
            Action::DoubleClick => (0..2).for_each(|_| self.display.click(Button::Left)),
            Action::Drag => {
                self.display.hold(Button::Left, true);
                for share in [0.25, 0.5, 1.0] {
                    self.display
                        .point_at(Point { x: spot.x + share * DRAG_DISTANCE, y: spot.y + share * DRAG_DISTANCE / 4.0 });
                    self.wait_for_work()?;
                }
                self.display.hold(Button::Left, false);
            }
            _ => self.display.click(Button::Left),
        }
        if matches!(action, Action::Expand | Action::Collapse) {
            self.wait_for_work()?;
            self.display.press(if action == Action::Expand { "plus" } else { "minus" });
        }
        self.wait_for_work()
    }

    pub fn order(&mut self, own: &Accessible, call: Call) {
        self.session.order(&own.object, call);
    }

    fn edit(&mut self, widget: &Widget, action: Action, text: &str) -> Result<(), Hung> {
        let (index, own) = (widget.source, self.source(widget.source));
        match self.bring_into_view(index)? {
            Some(spot) if !matches!(widget.role, Role::List | Role::Table | Role::Tree) => {
                self.display.point_at(spot);
                self.display.click(Button::Left);
            }
            _ => self.order(&own, own.object.call("Component.GrabFocus")),
        }
        self.wait_for_work()?;
        if widget.role == Role::Cell {
            self.display.type_text(text);
            self.display.press("Enter");
            return Ok(());
        }
        self.display.press(if action == Action::PressEnter { "Enter" } else { "Ctrl+a" });
        let is_paragraph = |inner: &usize| self.scene.forest.all[*inner].kind() == Kind::Paragraph;
        let own =
            self.scene.forest.inside(index).into_iter().find(is_paragraph).map_or(own, |first| self.source(first));
        match action {
            Action::Clear => self.display.press("Backspace"),
            _ if action.pastes() || !text.is_ascii() => {
                self.wait_for_work()?;
                self.order(&own, own.object.call("EditableText.SetTextContents").with(text));
            }
            _ => self.display.type_text(text),
        }
        Ok(())
    }

    /// The pointer stays, since a menu of Tk's would close without it.
    fn use_spot(&mut self, spot: &Widget, action: Action, text: &str) -> Result<(), Hung> {
        self.display.point_at(spot.aim.unwrap_or(spot.area.unwrap_or_default().centre()));
        self.wait_for_work()?;
        self.display.click(if action == Action::RightClick { Button::Right } else { Button::Left });
        self.wait_for_work()?;
        if action.types() {
            self.display.type_text(text);
            self.display.press("Enter");
        }
        Ok(())
    }

    fn page_down(&mut self, window: &Widget) {
        for bar in scene::bars_with_more(&self.scene.forest, window.source)
            .into_iter()
            .map(|bar| self.source(bar))
            .collect::<Vec<_>>()
        {
            let ([_, Some(current), Some(greatest)], Some(area)) = (bar.values, bar.area) else { continue };
            // Qt counts a list's rows, where GTK counts pixels.
            let step = if bar.flavour == Flavour::Qt { (greatest / 8.0).ceil().min(area.height) } else { area.height };
            self.order(&bar, bar.object.set("Value.CurrentValue", (current + (0.9 * step).ceil()).min(greatest)));
        }
    }

    /// A slider moves by a tenth of its range, because one unit often has no visible effect.
    fn nudge(&mut self, widget: &Widget, direction: f64) {
        let own = self.source(widget.source);
        let [Some(least), Some(current), Some(greatest)] = own.values else { return };
        let tenth = (greatest - least) / 10.0;
        let step = if widget.role == Role::Slider && tenth > 1.0 {
            tenth.round()
        } else if greatest - least > 1.0 {
            1.0
        } else {
            tenth
        };
        self.order(&own, own.object.set("Value.CurrentValue", (current + direction * step).min(greatest).max(least)));
    }

    fn choose(&mut self, combo: &Widget, choice: &Widget) -> Result<(), Hung> {
        let (own, item) = (self.source(combo.source), self.source(choice.source));
        if own.flavour == Flavour::Gtk3 {
            let siblings = item.parent.map_or(&[][..], |menu| &self.scene.forest.all[menu].children);
            let position = siblings.iter().position(|sibling| *sibling == choice.source).unwrap_or(0);
            self.order(&own, own.object.call("Selection.SelectChild").with(position as i32));
            return Ok(());
        }
        self.bring_into_view(combo.source)?;
        self.order(&own, own.object.call("Action.DoAction").with(0));
        self.wait_for_work()?;
        self.display.press("Home");
        // The arrow keys pass over what cannot be chosen.
        let earlier = combo.children.iter().take_while(|other| other.source != choice.source);
        earlier.filter(|other| other.is(Prop::Enabled)).for_each(|_| self.display.press("Down"));
        self.display.press("Enter");
        Ok(())
    }
}
