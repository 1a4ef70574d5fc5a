//! Pictures and colours, taken from the screen.

use std::collections::HashMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use patchwalk_core::geometry::Rect;
use patchwalk_core::state::{Node, Prop, Role};

use super::bus::Object;
use super::scene::Scene;
use super::widget::Widget;
use crate::driver::display::{Display, Pixels};

const LARGEST_FILE: usize = 36_000;
/// Once a launch has recorded this much, pictures are small.
const ALLOWANCE: usize = 450_000;
const LARGEST_FILE_WHEN_SPENT: usize = 3000;
const LARGEST_ICON: f64 = 48.0;
const LEAST_OVERLAP: f64 = 6.0;
const REMEMBERED: usize = 5000;

/// Only the front window can be seen whole. The others keep the looks that they had there.
#[derive(Default)]
pub struct Looks {
    pictures: HashMap<Object, (Vec<u8>, String)>,
    backgrounds: HashMap<Object, String>,
    recorded: usize,
}

impl Looks {
    pub fn add(&mut self, scene: &mut Scene, display: &Display) {
        if self.pictures.len() + self.backgrounds.len() > REMEMBERED {
            *self = Self { recorded: self.recorded, ..Self::default() };
        }
        let in_sight = scene.front.filter(|_| !scene.has_open_menu());
        for (index, window) in scene.windows.iter_mut().enumerate().filter(|(_, window)| !window.is(Prop::ScreenOnly)) {
            let frame = Some(scene.frames[index].area).filter(|_| Some(index) == in_sight);
            let grab = |area: Rect| display.pixels(area.overlap(frame?)?);
            let whole = frame.and_then(grab);
            mark_overlaps(window);
            window.visit(&mut |widget| {
                let Some(own) = scene.forest.all.get(widget.source) else { return };
                let is_icon =
                    |area: &Rect| area.width.max(area.height) <= LARGEST_ICON && widget.get(Prop::Name).is_empty();
                let motif = match widget.role {
                    Role::Image | Role::Canvas => Some(widget.area),
                    Role::Button | Role::ToggleButton => own.icon.or(widget.area.filter(is_icon)).map(Some),
                    _ => None,
                };
                if let Some(area) = motif {
                    widget.set(Prop::Pixels, self.picture(&own.object, area.and_then(grab), whole.as_ref()));
                }
                if widget.role == Role::Label {
                    let colour = whole.as_ref().zip(widget.area).and_then(|(whole, area)| background(whole, area));
                    self.backgrounds.extend(colour.map(|colour| (own.object.clone(), colour)));
                    widget
                        .props
                        .extend(self.backgrounds.get(&own.object).map(|colour| (Prop::Background, colour.clone())));
                }
            });
        }
    }

    fn picture(&mut self, object: &Object, pixels: Option<Pixels>, window: Option<&Pixels>) -> &str {
        let is_new = |pixels: &Pixels| self.pictures.get(object).is_none_or(|(known, _)| *known != pixels.bytes);
        if let Some(pixels) = pixels.filter(is_new) {
            // The colour that shows through is the theme's, not the picture's.
            let backdrop = window.and_then(|window| surroundings(window, pixels.area));
            let largest = if self.recorded < ALLOWANCE { LARGEST_FILE } else { LARGEST_FILE_WHEN_SPENT };
            let file =
                (0..8).filter_map(|halvings| pixels.png(1 << halvings, backdrop)).find(|file| file.len() <= largest);
            self.recorded += file.as_ref().map_or(0, Vec::len);
            self.pictures.extend(file.map(|file| (object.clone(), (pixels.bytes, STANDARD.encode(file)))));
        }
        self.pictures.get(object).map_or(Node::UNKNOWN_PICTURE, |(_, file)| file)
    }
}

/// The colour just past a picture's right or left edge.
fn surroundings(window: &Pixels, area: Rect) -> Option<[u8; 3]> {
    let x = [area.right(), area.x - 1.0].into_iter().find(|x| (window.area.x..window.area.right()).contains(x))?;
    Some(window.at(x as usize, area.y as usize))
}

/// The colour of all four corners, if they have one.
fn background(window: &Pixels, area: Rect) -> Option<String> {
    let area = area.overlap(window.area).filter(|seen| *seen == area)?;
    let (xs, ys) = ([area.x, area.right() - 1.0], [area.y, area.bottom() - 1.0]);
    let corners = xs.map(|x| ys.map(|y| window.at(x as usize, y as usize)));
    let [red, green, blue] = corners[0][0];
    corners
        .as_flattened()
        .iter()
        .all(|corner| *corner == corners[0][0])
        .then(|| format!("#{red:02x}{green:02x}{blue:02x}"))
}

fn mark_overlaps(parent: &mut Widget) {
    let is_text = |widget: &Widget| widget.role == Role::Label && !widget.get(Prop::Text).is_empty();
    for index in 0..parent.children.len() {
        let (earlier, [own, ..]) = parent.children.split_at_mut(index) else { continue };
        mark_overlaps(own);
        let Some(area) = own.area.filter(|_| is_text(own)) else { continue };
        let lies_under = |other: &&Widget| {
            let shared = other.area.and_then(|other| other.overlap(area));
            is_text(other) && shared.is_some_and(|shared| shared.width.min(shared.height) >= LEAST_OVERLAP)
        };
        own.props
            .extend(earlier.iter().find(lies_under).map(|other| (Prop::Overlaps, other.get(Prop::Text).to_owned())));
    }
}
