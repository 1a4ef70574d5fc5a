//! Which part of a pair of screenshots is shown. Both sides get the same part of the screen, so that they line up.

use super::listing::choices;
use crate::gallery::{Motif, Screenshot};
use crate::geometry::Rect;
use crate::state::Pair;

choices!(Viewing {
    SideBySide = "sides", "Side by side";
    Slider = "slider", "Slider";
    Difference = "difference", "Difference";
});

const MARGIN: f64 = 24.0;

pub fn whole(screenshot: &Screenshot) -> Rect {
    around(screenshot.photos.as_ref().map(|photo| Some(photo.as_ref()?.area))).unwrap_or_default()
}

/// The widget with its surroundings, in a frame of at least this size and of its proportions.
pub fn close_up(screenshot: &Screenshot, motif: &Motif, width: f64, height: f64) -> Rect {
    let whole = whole(screenshot);
    let Some(widget) = around(motif.outlines).map(|widget| widget.padded(MARGIN)) else { return whole };
    let scale = (widget.width / width).max(widget.height / height).max(1.0);
    Rect::around(widget.centre(), (width * scale).min(whole.width), (height * scale).min(whole.height))
        .kept_within(whole)
}

fn around(rects: Pair<Option<Rect>>) -> Option<Rect> {
    [rects.before, rects.after].into_iter().flatten().reduce(Rect::union)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gallery::Photo;
    use crate::state::{Key, Side};
    use crate::trace::At;

    #[test]
    fn a_close_up_holds_the_widget_and_stays_on_the_screen() {
        let photo = Photo { area: Rect::new(100.0, 100.0, 800.0, 600.0), png: [].into() };
        let screenshot = Screenshot { at: At::default(), photos: Pair::only(Side::After, photo), motifs: Vec::new() };
        let frame = |outline| {
            let motif = Motif { key: Key(0), widget: Default::default(), outlines: Pair::only(Side::Before, outline) };
            close_up(&screenshot, &motif, 400.0, 200.0)
        };
        assert_eq!(frame(Rect::new(880.0, 100.0, 20.0, 20.0)), Rect::new(500.0, 100.0, 400.0, 200.0));
        assert_eq!(frame(Rect::new(100.0, 100.0, 30.0, 600.0)), whole(&screenshot));
    }
}
