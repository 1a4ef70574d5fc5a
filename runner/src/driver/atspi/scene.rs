//! All the windows at one moment: what the toolkits say of them, put together with what the X server knows.

use patchwalk_core::geometry::{Point, Rect};
use patchwalk_core::rules::DialogFacts;
use patchwalk_core::state::{Action, Prop, Role};

use super::accessible::{Forest, Kind, State};
use super::bus::Object;
use super::chooser;
use super::session::Flavour;
use super::translate::{Translator, label_fields};
use super::widget::{NO_SOURCE, Widget};
use crate::driver::display::TopLevel;

/// A window that has been seen, for as long as it shows.
pub struct KnownWindow {
    object: Object,
    id: u32,
    first_title: String,
    is_main: bool,
    has_had_widgets: bool,
    /// Its size before it was shrunk.
    pub full_size: Option<Rect>,
}

#[derive(Default)]
pub struct Scene {
    pub forest: Forest,
    /// Oldest first. The three go together, but a tray comes last and is no acquaintance.
    pub windows: Vec<Widget>,
    pub frames: Vec<TopLevel>,
    pub acquaintances: Vec<KnownWindow>,
    /// The X windows of open menus.
    pub popups: Vec<TopLevel>,
    /// The window that the keyboard should be in.
    pub front: Option<usize>,
    main_character: Option<String>,
}

impl Scene {
    /// `stack` has the X windows from back to front.
    pub fn new(mut forest: Forest, stack: Vec<TopLevel>, earlier: Self) -> Self {
        let (popups, stack): (Vec<_>, Vec<_>) = stack.into_iter().partition(|window| window.is_popup);
        let (trays, frames): (Vec<_>, Vec<_>) = stack.iter().cloned().partition(TopLevel::is_a_tray);
        let mut pairs = pair(&forest, &frames, &earlier.acquaintances);
        let age =
            |index: usize| earlier.acquaintances.iter().position(|known| known.object == forest.all[index].object);
        pairs.sort_by_key(|(index, frame)| (age(*index).unwrap_or(usize::MAX), frame.id));
        for (index, frame) in &pairs {
            move_onto_screen(&mut forest, *index, frame.area, &popups);
            mark_floating_panels(&mut forest, *index, &popups);
        }

        let mut scene = Self { popups, main_character: earlier.main_character, ..Self::default() };
        let mut known = earlier.acquaintances;
        for (index, frame) in &pairs {
            let own = &forest.all[*index];
            let mut acquaintance = match known.iter().position(|known| known.object == own.object) {
                Some(position) => KnownWindow { id: frame.id, ..known.remove(position) },
                None => KnownWindow {
                    object: own.object.clone(),
                    id: frame.id,
                    first_title: frame.title.clone(),
                    // The first frame is the main one, whatever document its title names, and so is any like it.
                    is_main: own.kind() == Kind::Frame && !frame.is_modal && {
                        let own = character(&forest, *index);
                        let has_main = scene.acquaintances.iter().any(|older| older.is_main);
                        *scene.main_character.get_or_insert_with(|| own.clone()) == own || !has_main
                    },
                    has_had_widgets: false,
                    full_size: None,
                },
            };
            let window = window(&forest, *index, frame, &acquaintance);
            acquaintance.has_had_widgets |= !window.is(Prop::ScreenOnly);
            scene.windows.push(window);
            scene.acquaintances.push(acquaintance);
        }
        scene.windows.extend(trays.iter().map(tray));
        scene.frames = pairs.into_iter().map(|(_, frame)| frame).chain(trays).collect();
        scene.arrange(&stack);
        scene.add_loose_popups(&forest);
        Self { forest, ..scene }
    }

    /// For an application that no toolkit speaks for. Its windows have no widgets yet.
    pub fn of_frames(stack: Vec<TopLevel>, earlier: &Self) -> Self {
        let (popups, stack): (Vec<_>, Vec<_>) = stack.into_iter().partition(|window| window.is_popup);
        let mut scene = Self { popups, frames: stack.clone(), ..Self::default() };
        scene
            .frames
            .sort_by_key(|frame| earlier.frames.iter().position(|known| known.id == frame.id).unwrap_or(usize::MAX));
        for (index, frame) in scene.frames.iter().enumerate() {
            let mut window = Widget::new(if index == 0 { Role::Window } else { Role::Dialog }, 0, Some(frame.area));
            window.set(Prop::Name, &frame.title).set(Prop::Id, if index == 0 { "main" } else { "" });
            // Nothing tells whether a dialog is modal, and what is behind it cannot be seen.
            window.set(Prop::ScreenOnly, true).set(Prop::Modal, index > 0).offer(&[Action::Close]);
            scene.windows.push(window);
        }
        scene.arrange(&stack);
        scene
    }

    /// A modal window blocks all those that were there before it.
    fn arrange(&mut self, stack: &[TopLevel]) {
        let free = self.windows.iter().rposition(|window| window.is(Prop::Modal)).unwrap_or(0);
        let height = |index: &usize| stack.iter().position(|window| window.id == self.frames[*index].id);
        self.front = (free..self.windows.len()).max_by_key(height);
        for (index, window) in self.windows.iter_mut().enumerate() {
            window.set(Prop::Blocked, index < free).set(Prop::Active, Some(index) == self.front);
        }
    }

    /// Gives the front window the open menus that hang from none.
    fn add_loose_popups(&mut self, forest: &Forest) {
        let Some(front) = self.front else { return };
        let mut translator = Translator::new(forest);
        let is_taken = |index: usize, widgets: &[Widget]| {
            let object = &forest.all[index].object;
            let own =
                widgets.iter().flat_map(Widget::all).filter(|widget| matches!(widget.role, Role::Popup | Role::Menu));
            own.flat_map(|widget| forest.inside(widget.source)).any(|inner| forest.all[inner].object == *object)
        };
        let tops = forest.windows.iter().filter(|top| !self.windows.iter().any(|window| window.source == **top));
        let loose =
            tops.filter_map(|top| forest.inside(*top).into_iter().take(2).find(|inner| translator.is_popup(*inner)));
        let mut loose = Vec::from_iter(loose.filter(|index| forest.all[*index].shows()));
        // A submenu of Qt's is also listed by itself.
        loose.sort_by_key(|index| std::cmp::Reverse(forest.inside(*index).len()));
        for index in loose {
            if !is_taken(index, &self.windows) && !is_taken(index, &translator.popups) {
                translator.add_popup(index);
            }
        }
        self.windows[front].children.append(&mut translator.popups);
        let has_open_menu = |window: &Widget| {
            window
                .all()
                .iter()
                .any(|widget| widget.role == Role::Popup || (widget.role == Role::Menu && widget.is(Prop::Expanded)))
        };
        // Whatever it is, it would take the next click.
        if !self.popups.is_empty() && !self.windows.iter().any(has_open_menu) {
            let unknown = Widget::new(Role::Popup, self.windows[front].source, None);
            self.windows[front].children.push(unknown);
        }
        for window in self.windows.iter_mut().filter(|window| has_open_menu(window)) {
            window.offer(&[Action::Dismiss]);
        }
    }

    /// Whether all that shows is a picture with no title, which does not say that it is a splash screen.
    pub fn is_a_splash(&self) -> bool {
        self.windows.iter().all(|window| window.is(Prop::ScreenOnly))
            && self.frames.iter().all(|frame| frame.title.is_empty() && !frame.is_decorated)
    }

    pub fn has_open_menu(&self) -> bool {
        self.windows.iter().any(|window| window.actions.contains(&Action::Dismiss))
    }

    /// A window and the widgets in it, down to the one at `path`.
    pub fn follow(&self, path: &[usize]) -> Option<Vec<&Widget>> {
        let mut widgets = vec![self.windows.get(*path.first()?)?];
        for index in &path[1..] {
            widgets.push(widgets.last()?.children.get(*index)?);
        }
        Some(widgets)
    }
}

/// Each accessible window that shows, with its X window.
fn pair(forest: &Forest, stack: &[TopLevel], known: &[KnownWindow]) -> Vec<(usize, TopLevel)> {
    let tops = forest
        .windows
        .iter()
        .filter(|top| !matches!(forest.all[**top].kind(), Kind::Menu | Kind::PopupMenu | Kind::Decoration));
    let tops = tops.filter_map(|top| Some((*top, forest.all[*top].area.filter(|_| forest.all[*top].shows())?)));
    let candidates = tops.flat_map(|(top, area)| {
        let own = &forest.all[top];
        stack.iter().map(move |frame| {
            let was_so = known.iter().any(|known| known.object == own.object && known.id == frame.id);
            let misfit = (frame.area.width - area.width).abs() + (frame.area.height - area.height).abs();
            let distance = if own.flavour == Flavour::Gtk4 {
                0.0
            } else {
                (frame.area.x - area.x).abs() + (frame.area.y - area.y).abs()
            };
            ((!was_so, misfit as u32 / 20, frame.title != own.facts.name, distance as u32, top, frame.id), frame)
        })
    });
    let mut candidates = Vec::from_iter(candidates);
    candidates.sort_by_key(|(rank, _)| *rank);
    let mut pairs: Vec<(usize, TopLevel)> = Vec::new();
    for ((.., top, _), frame) in candidates {
        if !pairs.iter().any(|(other, taken)| *other == top || taken.id == frame.id) {
            pairs.push((top, frame.clone()));
        }
    }
    pairs
}

/// GTK 4 measures from a window's content, and does not know where the X server has put a pop-up.
fn move_onto_screen(forest: &mut Forest, top: usize, frame: Rect, popups: &[TopLevel]) {
    let Some(area) = forest.all[top].area.filter(|_| forest.all[top].flavour == Flavour::Gtk4) else { return };
    let shift = |from: Rect, to: Rect| Point {
        x: (to.centre().x - from.centre().x).round(),
        y: (to.centre().y - from.centre().y).round(),
    };
    let mut pending = vec![(top, shift(area, frame))];
    while let Some((index, mut offset)) = pending.pop() {
        if let Some(area) = forest.all[index].area.filter(|_| Translator::new(forest).is_popup(index)) {
            let misfit = |popup: &&TopLevel| {
                ((popup.area.width - area.width).abs() + (popup.area.height - area.height).abs()) as u32
            };
            offset = popups.iter().min_by_key(misfit).map_or(offset, |popup| shift(area, popup.area));
        }
        let own = &mut forest.all[index];
        own.area = own.area.map(|area| area.moved(offset.x, offset.y));
        pending.extend(own.children.iter().map(|child| (*child, offset)));
    }
}

/// Firefox calls its application menu a plain panel, but gives it an X window as to any other.
fn mark_floating_panels(forest: &mut Forest, top: usize, popups: &[TopLevel]) {
    for popup in popups {
        let fills_it = |index: &usize| forest.all[*index].shows() && forest.all[*index].area == Some(popup.area);
        if let Some(own) = forest.inside(top).into_iter().find(fills_it).map(|index| &mut forest.all[index])
            && (own.flavour, own.kind()) == (Flavour::Gtk3, Kind::Container)
        {
            own.facts.kind = Kind::PopupMenu;
        }
    }
}

/// A window's upright scroll bars that can go further.
pub fn bars_with_more(forest: &Forest, window: usize) -> Vec<usize> {
    let has_more = |index: &usize| {
        let bar = &forest.all[*index];
        let is_upright =
            bar.kind() == Kind::ScrollBar && bar.shows() && bar.area.is_some_and(|area| area.height > area.width);
        is_upright && matches!(bar.values, [_, Some(current), Some(greatest)] if greatest - current >= 1.0)
    };
    forest.inside(window).into_iter().filter(has_more).collect()
}

/// The names in its menu bar, or else its title.
fn character(forest: &Forest, index: usize) -> String {
    let bar = forest.inside(index).into_iter().find(|inner| forest.all[*inner].kind() == Kind::MenuBar);
    let names = bar.map(|bar| forest.all[bar].children.iter().map(|menu| forest.all[*menu].name()).collect::<String>());
    names.filter(|names| !names.is_empty()).unwrap_or_else(|| forest.all[index].facts.name.clone())
}

fn tray(frame: &TopLevel) -> Widget {
    let [mut window, mut icon] =
        [Role::Window, Role::Button].map(|role| Widget::new(role, NO_SOURCE, Some(frame.area)));
    icon.set(Prop::Name, "Tray icon").offer(&[Action::Click, Action::RightClick]);
    window.set(Prop::Name, &frame.title).children.push(icon);
    window
}

fn window(forest: &Forest, index: usize, frame: &TopLevel, known: &KnownWindow) -> Widget {
    let (own, mut translator) = (&forest.all[index], Translator::new(forest));
    let mut window = Widget::new(
        if own.kind() == Kind::Frame && !frame.is_modal { Role::Window } else { Role::Dialog },
        index,
        Some(frame.area),
    );
    window.children = translator.children(index);
    window.children.append(&mut translator.popups);
    window.set(Prop::Name, &frame.title).set(Prop::Modal, frame.is_modal || own.is(State::Modal));
    window.set(Prop::Origin, if known.first_title == frame.title { "" } else { &known.first_title });
    window.set(Prop::Id, if known.is_main { "main" } else { "" }).set(Prop::Partial, forest.is_partial);
    label_fields(&mut window);
    chooser::simplify(&mut window, forest);
    if window.children.iter().all(|child| child.role == Role::Canvas) && known.is_main && !known.has_had_widgets {
        window.set(Prop::ScreenOnly, true);
    }
    let is_chooser = window.all().iter().any(|widget| widget.role == Role::FileChooser);
    if !is_chooser && std::env::var_os(crate::driver::NO_PIXELS).is_none() && !bars_with_more(forest, index).is_empty()
    {
        window.offer(&[Action::PageDown]);
    }

    let is_message = window
        .all()
        .iter()
        .all(|widget| matches!(widget.role, Role::Dialog | Role::Label | Role::Image | Role::Button));
    let said = window.all().into_iter().map(|widget| widget.get(Prop::Text)).chain([own.name(), &frame.title]);
    let said = Vec::from_iter(said).join(" ");
    let buttons = window.all().iter().filter(|widget| widget.role == Role::Button).count();
    let facts = match own.name() {
        _ if !is_message => DialogFacts::Other,
        // GTK names a message after its icon.
        "Error" => DialogFacts::MarkedAsError,
        _ => DialogFacts::Message { text: &said, buttons },
    };
    if facts.is_an_error() {
        window.role = Role::Alert;
    }
    if frame.is_decorated || !known.is_main {
        window.offer(&[Action::Close]);
    }
    if own.kind() == Kind::Frame && frame.is_decorated && own.is(State::Resizable) {
        window.offer(&[if known.full_size.is_some() { Action::Restore } else { Action::Shrink }]);
    }
    window
}
