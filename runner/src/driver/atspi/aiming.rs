//! Where to click on a widget, and the scrolling that brings it there.

use std::time::Duration;

use patchwalk_core::geometry::{Point, Rect};

use super::accessible::{Accessible, Kind};
use super::bus::Hung;
use super::session::Flavour;
use super::{Agent, reading};

const MAX_SCROLL_STEPS: f64 = 200.0;

impl Agent {
    /// Scrolls as far as it takes, and gives where to click.
    pub fn bring_into_view(&mut self, index: usize) -> Result<Option<Point>, Hung> {
        let forest = &self.scene.forest;
        let is_bar = |inner: &usize| {
            forest.all[*inner].kind() == Kind::ScrollBar
                && forest.all[*inner].area.is_some_and(|area| area.height > area.width)
        };
        // Qt wraps its scroll bars, and GTK 4 has their values one further in.
        let bar_of = |pane: usize| {
            let children = forest.all[pane].children.iter().copied();
            let wrapped = children
                .clone()
                .filter(|child| forest.all[*child].children.len() == 1)
                .map(|child| forest.all[child].children[0]);
            let bar = children.chain(wrapped).find(is_bar)?;
            Some((pane, forest.inside(bar).into_iter().find(|inner| forest.all[*inner].facts.has_value)?))
        };
        let scroller = forest.lineage(index).skip(1).find_map(bar_of);
        let in_sight = self.sight(index, scroller.map(|(pane, _)| pane));
        let own = self.source(index);
        let mut seen = own.area.filter(|_| own.shows()).and_then(|area| aim(area, in_sight));
        if let (None, Some(bar)) = (seen, scroller.map(|(_, bar)| self.source(bar).object)) {
            let range = self.session.bus.ask_all([bar.get("Value.MinimumValue"), bar.get("Value.MaximumValue")])?;
            let [least, greatest] = [0, 1].map(|end| range[end].number().unwrap_or(0.0));
            let steps = ((greatest - least) / (in_sight.height / 2.0).max(1.0)).ceil().clamp(8.0, MAX_SCROLL_STEPS);
            let shift = self.shift(&own)?;
            for step in 0..=steps as usize {
                self.session
                    .bus
                    .ask(bar.set("Value.CurrentValue", least + (greatest - least) * step as f64 / steps))?;
                if own.flavour == Flavour::Gtk4 {
                    self.wait_for_rest(Duration::ZERO)?;
                }
                seen = self.area(&own)?.and_then(|area| aim(area.moved(shift.x, shift.y), in_sight));
                if seen.is_some() {
                    self.wait_for_work()?;
                    break;
                }
            }
        }
        // A click in the very spot of the one before would be a double click.
        self.clicks += 1;
        Ok(seen.map(|spot| Point { x: spot.x + [0.0, -3.0, 3.0][self.clicks % 3], ..spot }))
    }

    /// The part of the screen in which a widget can be seen.
    fn sight(&self, index: usize, pane: Option<usize>) -> Rect {
        let forest = &self.scene.forest;
        let floats = forest.all[index].is_in_menu || self.scene.has_open_menu();
        let window = forest.lineage(index).last().filter(|_| !floats);
        let list = forest.all[index].parent.filter(|_| forest.all[index].cell.is_some());
        let bounds = [pane, window, list].into_iter().flatten().filter_map(|above| forest.all[above].area);
        bounds.fold(self.display.screen, |sight, area| sight.overlap(area).unwrap_or_default())
    }

    fn area(&self, own: &Accessible) -> Result<Option<Rect>, Hung> {
        Ok(reading::area(self.session.bus.ask(reading::extents(&own.object, own.flavour))?.read()))
    }

    /// From the toolkit's own measure to the screen's.
    fn shift(&self, own: &Accessible) -> Result<Point, Hung> {
        let both = self.area(own)?.zip(own.area).filter(|_| own.flavour == Flavour::Gtk4);
        Ok(both.map_or_else(Point::default, |(raw, known)| Point { x: known.x - raw.x, y: known.y - raw.y }))
    }
}

/// The middle of what is in sight, if that is enough to hit. A wide check box takes clicks only on its words.
fn aim(area: Rect, sight: Rect) -> Option<Point> {
    let seen = area.overlap(sight).filter(|seen| seen.height >= (area.height * 0.6).min(24.0))?;
    Some(Point { x: seen.x + (seen.width / 2.0).min(30.0), y: seen.centre().y })
}
