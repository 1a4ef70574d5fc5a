//! Which widget each pixel belongs to, and which pixels a difference of widgets has already explained.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::raster::Frame;
use crate::compare::Comparison;
use crate::masks::is_masked;
use crate::screen::Area;
use crate::state::{Node, Pair, Place, Prop, Role, Side, View};

const NOBODY: u32 = 0;
/// How far a focus ring or the edge of a letter reaches past a widget, and how far a shadow or a scroll bar does.
const HALO: i32 = 6;
const SHADOW: i32 = 26;
const EDGE: i32 = 2;

/// Two partners that should look the same, wherever each stands.
pub struct Claim {
    number: u32,
    pub places: Pair<Place>,
    frames: Pair<Frame>,
    pub size: (i32, i32),
    /// The rows in which something inside it has moved or differs, so that its own borders and backdrops may too.
    unsettled: Vec<Range<i32>>,
    pub is_restyled: bool,
    /// It has moved by part of a pixel, so its letters are smoothed otherwise.
    pub is_resampled: bool,
    /// What has moved by part of a pixel has lost or gained some at its edges.
    margin: i32,
}

pub struct Ownership {
    pub claims: Vec<Claim>,
    screens: Pair<Frame>,
    /// The number of each pixel's claim.
    owners: Pair<Vec<u32>>,
}

/// One side's widgets that have an area.
type Areas<'a> = FxHashMap<Place, &'a Area>;

impl Claim {
    /// Its points that may be on a screen, counted from its corner.
    pub fn points(&self, screen: Frame) -> impl Iterator<Item = (i32, i32)> {
        let (own, seen) = (self.frames.before, self.frames.before.within(screen));
        let rows =
            (seen.top - own.top..seen.bottom - own.top).filter(|y| !self.unsettled.iter().any(|rows| rows.contains(y)));
        rows.flat_map(move |y| (seen.left - own.left..seen.right - own.left).map(move |x| (x, y)))
    }
}

impl Ownership {
    pub fn new(comparison: &Comparison, areas: &Pair<Vec<Area>>, screens: Pair<Frame>) -> Self {
        let areas = Pair::from_fn(|side| placed(&comparison.views[side], &areas[side]));
        let survey = Survey { comparison, areas: &areas };
        let mut claims =
            Vec::from_iter(back_to_front(&comparison.views.before).into_iter().filter_map(|place| survey.claim(place)));
        claims.iter_mut().zip(1..).for_each(|(claim, number)| claim.number = number);
        let owners = Pair::from_fn(|side| {
            let numbers: FxHashMap<_, _> = claims.iter().map(|claim| (claim.places[side], claim.number)).collect();
            survey.paint(side, screens[side], &numbers)
        });
        Self { claims, screens, owners }
    }

    /// The numbers of a claim's pixel on both screens, if it shows on both.
    pub fn counterparts(&self, claim: &Claim, x: i32, y: i32) -> Option<Pair<usize>> {
        let index = |side: Side| {
            let index = self.screens[side].index((claim.frames[side].left + x, claim.frames[side].top + y))?;
            (self.owners[side][index] == claim.number).then_some(index)
        };
        Some(Pair::new(index(Side::Before)?, index(Side::After)?)).filter(|_| {
            let is_inside = |at: i32, size: i32| (claim.margin..size - claim.margin).contains(&at);
            is_inside(x, claim.size.0)
                && is_inside(y, claim.size.1)
                && !claim.unsettled.iter().any(|rows| rows.contains(&y))
        })
    }
}

struct Survey<'a> {
    comparison: &'a Comparison,
    areas: &'a Pair<Areas<'a>>,
}

impl Survey<'_> {
    fn node(&self, side: Side, place: Place) -> &Node {
        &self.comparison.views[side].widget(place).node
    }

    fn frame(&self, side: Side, place: Place) -> Option<Frame> {
        self.areas[side].get(&place).map(|area| Frame::of(area.rect))
    }

    fn partner(&self, side: Side, place: Place) -> Option<Place> {
        let partner = self.comparison.pairing.partner(side, place)?;
        (!self.comparison.pairing.is_doubtful(if side == Side::Before { place } else { partner })).then_some(partner)
    }

    /// Whether the widget itself, or a part that has no area of its own, has a reason to look otherwise.
    fn is_explained(&self, side: Side, place: Place) -> bool {
        let Some(partner) = self.partner(side, place) else { return true };
        let (own, other) = (self.node(side, place), self.node(side.other(), partner));
        let is_private = |side: Side, place| self.areas[side].get(&place).is_some_and(|area| area.is_private);
        let parts = self.children(side, place).filter(|child| !self.areas[side].contains_key(child));
        own.role.appearance() != other.role.appearance()
            || own.differing(other).into_iter().any(|prop| is_drawn(prop, own.role))
            || [Prop::Text, Prop::Name].iter().any(|prop| is_masked(own.get(*prop)))
            || is_private(side, place)
            || is_private(side.other(), partner)
            || parts.into_iter().any(|part| self.is_explained(side, part))
    }

    fn children(&self, side: Side, place: Place) -> impl Iterator<Item = Place> {
        let window = &self.comparison.views[side].windows[place.window];
        window
            .children(place.widget)
            .filter(|child| window.widgets[*child].showing)
            .map(move |widget| Place { widget, ..place })
    }

    /// The nearest widgets inside one that have areas.
    fn parts(&self, side: Side, place: Place) -> Vec<Place> {
        let part =
            |child: Place| if self.areas[side].contains_key(&child) { vec![child] } else { self.parts(side, child) };
        self.children(side, place).flat_map(part).collect()
    }

    fn claim(&self, place: Place) -> Option<Claim> {
        let places = Pair::new(place, self.partner(Side::Before, place)?);
        let frames = Pair::new(self.frame(Side::Before, places.before)?, self.frame(Side::After, places.after)?);
        let (view, sizes) = (&self.comparison.views.before, frames.map(Frame::size));
        let rects = Pair::from_fn(|side| self.areas[side][&places[side]].rect);
        let has_moved = (rects.before.x, rects.before.y) != (rects.after.x, rects.after.y);
        // A file chooser is the toolkit's, and lists files that differ.
        let is_a_chooser =
            view.windows[place.window].root().node.children.iter().any(|child| child.role == Role::FileChooser);
        // What lies over a widget or behind a page stays where it is.
        let is_obscured = Side::BOTH.iter().any(|side| self.areas[*side][&places[*side]].is_obscured);
        // A menu's border and shadow lie over other widgets, and no area says where.
        let is_under_a_menu = view.has_open_menu() && !view.widget(place).in_menu;
        if sizes.before.0 != sizes.after.0
            || (has_moved && is_obscured)
            || is_under_a_menu
            || is_a_chooser
            || sizes.before.0.min(sizes.before.1) < HALO
            || Side::BOTH.iter().any(|side| self.is_explained(*side, places[*side]))
        {
            return None;
        }
        let unsettled =
            Vec::from_iter(Side::BOTH.into_iter().flat_map(|side| self.unsettled_rows(side, places[side], frames)));
        let nodes = Pair::from_fn(|side| self.node(side, places[side]));
        let is_restyled = nodes.before.differing(nodes.after).into_iter().any(Prop::is_style);
        let has_grown_by_its_parts = unsettled.iter().any(|rows| rows.end == i32::MAX);
        (sizes.before.1 == sizes.after.1 || has_grown_by_its_parts).then_some(Claim {
            number: NOBODY,
            places,
            frames,
            size: sizes.before,
            unsettled,
            is_restyled,
            is_resampled: (rects.before.x - rects.after.x).fract() != 0.0,
            margin: if has_moved { EDGE } else { 0 },
        })
    }

    fn unsettled_rows(&self, side: Side, place: Place, frames: Pair<Frame>) -> Vec<Range<i32>> {
        let relative = |side: Side, part: Place| {
            let (own, outer) = (self.frame(side, part)?, frames[side]);
            Some((own.top - outer.top, own.size().1, own.left - outer.left, own.size().0))
        };
        let rows = |part: Place| {
            let own = relative(side, part).filter(|(_, height, _, width)| *height > 0 && *width > 0)?;
            let other = self.partner(side, part).and_then(|partner| relative(side.other(), partner));
            match other {
                Some(other) if other == own && !self.is_explained(side, part) => None,
                Some(other) if (other.0, other.1) == (own.0, own.1) => Some(own.0 - HALO..own.0 + own.1 + HALO),
                // All that follows it may have been pushed down, and the frame around it too.
                _ => Some(own.0 - SHADOW..i32::MAX),
            }
        };
        self.parts(side, place).into_iter().filter_map(rows).collect()
    }

    fn paint(&self, side: Side, screen: Frame, numbers: &FxHashMap<Place, u32>) -> Vec<u32> {
        let (width, height) = screen.size();
        let mut owners = vec![NOBODY; width as usize * height as usize];
        let mut fill = |frame: Frame, owner: u32| {
            let frame = frame.within(screen);
            for start in
                (frame.top..frame.bottom).filter(|_| !frame.is_empty()).filter_map(|y| screen.index((frame.left, y)))
            {
                owners[start..start + frame.size().0 as usize].fill(owner);
            }
        };
        let order = back_to_front(&self.comparison.views[side]).into_iter();
        let drawn = Vec::from_iter(
            order.filter_map(|place| Some((place, self.frame(side, place).filter(|frame| !frame.is_empty())?))),
        );
        for (place, frame) in drawn.iter().copied() {
            let other = self.partner(side, place).and_then(|partner| self.frame(side.other(), partner));
            if floats(self.node(side, place)) && other != Some(frame) {
                fill(frame.padded(SHADOW), NOBODY);
            }
            fill(frame, numbers.get(&place).copied().unwrap_or(NOBODY));
        }
        for (place, frame) in drawn.into_iter().filter(|(place, _)| self.is_explained(side, *place)) {
            match self.node(side, place).role {
                Role::TextArea | Role::List | Role::Tree | Role::Table if self.parts(side, place).is_empty() => {
                    fill(frame.padded(SHADOW), NOBODY)
                }
                role if !role.is_window()
                    && (self.partner(side, place).is_none() || self.parts(side, place).is_empty()) =>
                {
                    fill(frame.padded(HALO), NOBODY)
                }
                _ => {}
            }
        }
        owners
    }
}

/// Whether a widget would look otherwise for having another value.
fn is_drawn(prop: Prop, role: Role) -> bool {
    use Prop::*;
    let is_unseen =
        matches!(prop, Origin | Id | Class | Index | Label | Tooltip | Target | Heading | Repeated | Sample | Skipped)
            || matches!(prop, Blocked | Active | Address | TabStop | Spare | Screen | Resizable | Foreign | Form)
            || (prop == Name && role.is_window());
    !is_unseen && !prop.is_geometry() && !prop.is_style()
}

fn floats(node: &Node) -> bool {
    matches!(node.role, Role::Layer | Role::Popup | Role::Dialog | Role::Alert)
}

fn placed<'a>(view: &View, areas: &'a [Area]) -> Areas<'a> {
    let by_path: FxHashMap<_, _> = areas.iter().map(|area| (&area.path[..], area)).collect();
    back_to_front(view).into_iter().filter_map(|place| Some((place, *by_path.get(&view.path(place)[..])?))).collect()
}

/// The widgets that show: each window's in their order, and then what floats over them.
fn back_to_front(view: &View) -> Vec<Place> {
    let mut places = Vec::new();
    for (index, window) in view.visible() {
        let showing = (0..window.widgets.len()).filter(|widget| window.widgets[*widget].showing);
        let is_raised = |widget: usize| {
            window
                .lineage(widget)
                .any(|above| above > 0 && (floats(&window.widgets[above].node) || window.widgets[above].in_menu))
        };
        places.extend(showing.map(|widget| {
            let is_in_front = Some(index) == view.active();
            (
                (view.has_open_menu() && window.widgets[widget].in_menu, is_in_front, index, is_raised(widget)),
                Place { window: index, widget },
            )
        }));
    }
    places.sort_unstable();
    places.into_iter().map(|(_, place)| place).collect()
}
