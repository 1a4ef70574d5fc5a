//! Reads the widgets of all processes, a level of their trees at a time, so that calls need not wait for each other.

use std::collections::{HashMap, HashSet};

use patchwalk_core::geometry::Rect;

use super::accessible::{Accessible, Facts, Forest, Kind, State};
use super::bus::{Bus, Call, Hung, Object, Reply};
use super::cache::Cache;
use super::children::{add_children, objects};
use super::menu_memory::MenuMemory;
use super::session::{Client, Flavour};
use crate::content;

const LONGEST_TEXT: usize = 4000;
const MAX_LETTERS: usize = 16_000_000;
const REMEMBERED: usize = 200_000;
/// A web engine's text has this letter wherever an element is embedded.
const PLACE_OF_A_CHILD: char = '\u{fffc}';

#[derive(Default)]
pub struct Reader {
    /// Roles and interfaces, and shortcuts, are asked for only once.
    kinds: HashMap<Object, Facts>,
    keys: HashMap<Object, String>,
    menus: MenuMemory,
}

type Note = fn(&mut Accessible, &Reply);

/// Calls, each with the widget that it is about and what to make of the reply.
#[derive(Default)]
struct Batch(Vec<(usize, Note)>, Vec<Call>);

impl Batch {
    fn add(&mut self, index: usize, call: Call, note: Note) {
        self.0.push((index, note));
        self.1.push(call);
    }

    fn run(self, bus: &Bus, forest: &mut Forest) -> Result<(), Hung> {
        self.0
            .into_iter()
            .zip(bus.ask_all(self.1)?)
            .for_each(|((index, note), reply)| note(&mut forest.all[index], &reply));
        Ok(())
    }
}

impl Reader {
    pub fn read(&mut self, bus: &Bus, clients: &[Client], has_popups: bool) -> Result<Forest, Hung> {
        if self.kinds.len() + self.keys.len() > REMEMBERED {
            (self.kinds, self.keys) = Default::default();
        }
        // GTK's cache has the closed menus too, and costs more than it saves without them. But only it has a button's menu.
        if self.menus.is_in_use() {
            let mut forest = self.read_with(&Cache::default(), bus, clients, has_popups)?;
            if self.menus.complete(&mut forest) || !has_popups {
                return Ok(forest);
            }
        }
        let mut forest = self.read_with(&Cache::read(bus, clients)?, bus, clients, has_popups)?;
        self.menus.complete(&mut forest);
        Ok(forest)
    }

    fn read_with(&mut self, cache: &Cache, bus: &Bus, clients: &[Client], has_popups: bool) -> Result<Forest, Hung> {
        let mut forest = Forest::default();
        let tops = bus.ask_all(clients.iter().map(|client| client.root.call("Accessible.GetChildren")))?;
        for (client, windows) in clients.iter().zip(tops) {
            forest.all.extend(objects(&windows).map(|window| Accessible::new(window, client.flavour)));
        }
        // The menu of a button hangs from no window.
        let is_loose = |facts: &Facts| {
            facts.kind == Kind::Menu && facts.name.is_empty() && facts.states >> State::Showing as u8 & 1 == 1
        };
        let loose = cache.facts.iter().filter(|(_, (facts, _))| is_loose(facts)).map(|(object, _)| object);
        let is_of_gtk3 = |object: &&Object| {
            clients.iter().any(|client| client.root.0 == object.0 && client.flavour == Flavour::Gtk3)
        };
        forest.all.extend(loose.filter(is_of_gtk3).map(|object| Accessible::new(object.clone(), Flavour::Gtk3)));
        forest.windows = Vec::from_iter(0..forest.all.len());

        let mut level = 0..forest.all.len();
        while !level.is_empty() {
            self.identify(bus, cache, &mut forest, level.clone())?;
            if has_popups {
                super::gtk2_menus::mark_open(bus, &mut forest, level.clone())?;
            }
            let is_due = |own: &Accessible| own.is_there() && !self.menus.has(own);
            let there = Vec::from_iter(level.clone().filter(|index| is_due(&forest.all[*index])));
            add_children(bus, cache, &mut forest, &there)?;
            level = level.end..forest.all.len();
        }
        self.add_details(bus, cache, &mut forest)?;
        super::documents::add_values_and_runs(bus, &mut forest)?;
        drop_second_menu_bars(&mut forest);
        self.forget_the_newest_of_qt(clients, &forest);
        Ok(forest)
    }

    /// Qt numbers its objects in turn. If the newest has gone, the next gets its number, whatever its role.
    fn forget_the_newest_of_qt(&mut self, clients: &[Client], forest: &Forest) {
        for client in clients.iter().filter(|client| client.flavour == Flavour::Qt) {
            let own = forest.all.iter().map(|own| &own.object).filter(|object| object.0 == client.root.0);
            if let Some(newest) = own.max_by_key(|Object(_, path)| (path.len(), path)) {
                self.kinds.remove(newest);
                self.keys.remove(newest);
            }
        }
    }

    fn identify(
        &mut self,
        bus: &Bus,
        cache: &Cache,
        forest: &mut Forest,
        level: std::ops::Range<usize>,
    ) -> Result<(), Hung> {
        let (mut batch, mut strangers) = (Batch::default(), Vec::new());
        for index in level {
            let Accessible { object, facts, .. } = &mut forest.all[index];
            if let Some((cached, _)) = cache.facts.get(object) {
                *facts = cached.clone();
                continue;
            }
            batch.add(index, object.call("Accessible.GetState"), |own, reply| {
                own.facts.set_states(&reply.read::<Vec<_>>().unwrap_or_default())
            });
            match self.kinds.get(object) {
                Some(known) => *facts = known.clone(),
                None => {
                    strangers.push(index);
                    batch.add(index, object.call("Accessible.GetRole"), |own, reply| {
                        own.facts.kind = Kind::of(reply.read().unwrap_or(0))
                    });
                    batch.add(index, object.call("Accessible.GetInterfaces"), |own, reply| {
                        own.facts.set_interfaces(&reply.read::<Vec<_>>().unwrap_or_default());
                    });
                }
            }
        }
        batch.run(bus, forest)?;
        self.kinds.extend(
            strangers.into_iter().map(|index| (forest.all[index].object.clone(), forest.all[index].facts.clone())),
        );
        Ok(())
    }

    fn add_details(&mut self, bus: &Bus, cache: &Cache, forest: &mut Forest) -> Result<(), Hung> {
        let mut batch = Batch::default();
        // GTK 4 gives no text unless it is told the very end.
        for (index, own) in
            forest.all.iter().enumerate().filter(|(_, own)| own.is_there() && (has_text(own) || is_heading(own)))
        {
            batch.add(index, own.object.get("Text.CharacterCount"), |own, reply| {
                own.count = reply.property::<i32>().unwrap_or(0).max(0) as usize
            });
        }
        std::mem::take(&mut batch).run(bus, forest)?;
        for (index, own) in
            forest.all.iter_mut().enumerate().filter(|(_, own)| own.is_there() && own.kind() != Kind::Decoration)
        {
            let (object, kind, flavour) = (&own.object, own.kind(), own.flavour);
            let is_layout =
                matches!(kind, Kind::Block | Kind::Container | Kind::Filler | Kind::Viewport) && own.parent.is_some();
            if !cache.facts.contains_key(object) {
                batch.add(index, object.get("Accessible.Name"), |own, reply| {
                    own.facts.name = reply.property().unwrap_or_default()
                });
                if !is_layout && !own.is_surplus {
                    batch.add(index, object.get("Accessible.Description"), |own, reply| {
                        own.facts.description = reply.property().unwrap_or_default();
                    });
                }
            }
            if own.is_surplus {
                continue;
            }
            // An item that Qt hides is told only by its size.
            if own.shows() || (flavour == Flavour::Qt && is_item(own)) {
                batch.add(index, extents(object, flavour), |own, reply| own.area = area(reply.read()));
            }
            match kind {
                _ if has_text(own) || is_heading(own) => {
                    batch.add(
                        index,
                        object.call("Text.GetText").with(0).with(own.count.min(MAX_LETTERS) as i32),
                        |own, reply| {
                            let text = reply.read::<&str>().unwrap_or_default().replace(PLACE_OF_A_CHILD, "");
                            own.text = content::bounded(&text, LONGEST_TEXT);
                        },
                    );
                }
                Kind::Label if flavour == Flavour::Gtk3 && own.shows() && own.facts.name.len() > 1 => {
                    let letter =
                        |offset: usize| object.call("Text.GetCharacterExtents").with(offset as i32).with(0_u32);
                    let last = own.facts.name.trim_end().chars().count().saturating_sub(1);
                    batch.add(index, letter(0), |own, reply| own.letters[0] = reply.four_numbers().map(rect));
                    batch.add(index, letter(last), |own, reply| own.letters[1] = reply.four_numbers().map(rect));
                }
                Kind::Button | Kind::ToggleButton if flavour == Flavour::Gtk3 && own.shows() => {
                    batch.add(index, object.call("Image.GetImageExtents").with(0_u32), |own, reply| {
                        own.icon = area(reply.read())
                    });
                }
                _ if is_item(own) && flavour != Flavour::Gtk4 => match self.keys.get(object) {
                    Some(keys) => own.keys.clone_from(keys),
                    None => batch.add(index, object.call("Action.GetKeyBinding").with(0), |own, reply| {
                        own.keys = reply.read().unwrap_or_default()
                    }),
                },
                _ => {}
            }
            if matches!(kind, Kind::Slider | Kind::SpinButton | Kind::ProgressBar | Kind::ScrollBar) {
                batch.add(index, object.get("Value.MinimumValue"), |own, reply| own.values[0] = reply.number());
                batch.add(index, object.get("Value.CurrentValue"), |own, reply| own.values[1] = reply.number());
                batch.add(index, object.get("Value.MaximumValue"), |own, reply| own.values[2] = reply.number());
            }
        }
        batch.run(bus, forest)?;
        // A disabled item does not tell its keys.
        let told = forest.all.iter().filter(|own| own.is_there() && own.is(State::Sensitive) && is_item(own));
        self.keys.extend(told.map(|own| (own.object.clone(), own.keys.clone())));
        Ok(())
    }
}

/// An application that hands its menus to GTK may still tell of its own bar, which is not drawn.
fn drop_second_menu_bars(forest: &mut Forest) {
    let mut seen = HashSet::new();
    let in_order = forest.windows.iter().flat_map(|window| forest.inside(*window));
    for bar in in_order.filter(|index| forest.all[*index].kind() == Kind::MenuBar).collect::<Vec<_>>() {
        let titles = Vec::from_iter(forest.all[bar].children.iter().map(|menu| forest.all[*menu].name().to_owned()));
        if let Some(parent) =
            forest.all[bar].parent.filter(|_| !titles.is_empty() && !seen.insert((forest.lineage(bar).last(), titles)))
        {
            forest.all[parent].children.retain(|child| *child != bar);
        }
    }
}

fn is_item(own: &Accessible) -> bool {
    matches!(own.kind(), Kind::MenuItem | Kind::CheckMenuItem | Kind::RadioMenuItem)
}

fn has_text(own: &Accessible) -> bool {
    matches!(
        own.kind(),
        Kind::Text | Kind::Password | Kind::SpinButton | Kind::Terminal | Kind::Paragraph | Kind::Block
    ) || own.is_its_own_editor()
}

/// A document's heading has a text, where a label has a name.
fn is_heading(own: &Accessible) -> bool {
    own.kind() == Kind::Label && own.is(State::MultiLine) && own.is(State::Editable)
}

/// GTK 4 does not know where its windows are, and Qt gets places within a window wrong.
pub fn extents(object: &Object, flavour: Flavour) -> Call {
    object.call("Component.GetExtents").with(u32::from(flavour == Flavour::Gtk4))
}

/// A widget that is not drawn has no size, or a place far off.
pub fn area(numbers: Option<(i32, i32, i32, i32)>) -> Option<Rect> {
    numbers.filter(|(x, y, width, height)| *width > 0 && *height > 0 && (*x).min(*y) > i32::MIN / 2).map(rect)
}

fn rect((x, y, width, height): (i32, i32, i32, i32)) -> Rect {
    Rect::new(x.into(), y.into(), width.into(), height.into())
}
