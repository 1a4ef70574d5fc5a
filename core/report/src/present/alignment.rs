//! The widget trees of one step, side by side.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::wording::clip;

use crate::compare::{Comparison, Kind, Mismatch};
use crate::evidence::Evidence;
use crate::state::{Key, Node, Pair, Place, Prop, Role, Side};
use crate::trace::At;

const CAPTION_LENGTH: usize = 90;

type Places = Pair<Option<Place>>;

/// A widget in a few words.
#[derive(Clone, Debug)]
pub struct Label {
    pub role: Role,
    pub caption: String,
    /// Its value and its unusual states.
    pub remarks: String,
}

#[derive(Clone, Debug)]
pub struct Difference {
    pub mismatch: Mismatch,
    pub is_noise: bool,
    /// This step brought it about, or into view.
    pub is_new: bool,
    /// If it is of pictures: their PNG files in Base64.
    pub pictures: Pair<Option<String>>,
}

/// A widget and its partner.
#[derive(Clone, Debug)]
pub struct Row {
    pub depth: usize,
    pub labels: Pair<Option<Label>>,
    pub differences: Vec<Difference>,
    pub is_focused: bool,
}

impl Row {
    /// Its worst mismatch that is not noise.
    pub fn worst(&self) -> Option<&Mismatch> {
        let real = self.differences.iter().filter(|difference| !difference.is_noise);
        real.map(|difference| &difference.mismatch).max_by_key(|mismatch| mismatch.severity)
    }

    pub fn is_new(&self) -> bool {
        self.differences.iter().any(|difference| difference.is_new)
    }
}

#[derive(Clone, Debug)]
pub enum Line {
    Row(Row),
    /// Neighbours with nothing to point out.
    Fold(Vec<Row>),
}

/// The spots that differ at a step for another reason than noise, each with whether that is new at this step.
pub fn real_spots(evidence: &Evidence, at: At) -> FxHashMap<Key, bool> {
    let mut spots = FxHashMap::default();
    for episode in evidence.episodes(at.tour).iter().filter(|episode| episode.covers(at)) {
        let is_new = episode.start == at || episode.first_seen() == Some(at.step);
        *spots.entry(episode.mismatch().spot).or_default() |= is_new;
    }
    spots
}

/// The lines of each window, with what only AFTER has put where AFTER has it. The window with the worst news is first.
pub fn align(comparison: &Comparison, real_spots: &FxHashMap<Key, bool>, focus: Places) -> Vec<Vec<Line>> {
    let mut differences: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for mismatch in &comparison.mismatches {
        if let Some((side, place)) = mismatch.places.first() {
            let pictures = Pair::from_fn(|side| {
                let place = mismatch.places[side].filter(|_| mismatch.change.is_some())?;
                let node = &comparison.views[side].widget(place).node;
                if mismatch.is_on_the_screen() { node.screen() } else { node.picture() }.map(str::to_owned)
            });
            let real = real_spots.get(&mismatch.spot).copied();
            let difference = Difference {
                mismatch: mismatch.clone(),
                is_noise: real.is_none(),
                is_new: real == Some(true),
                pictures,
            };
            differences.entry((side == Side::After, *place)).or_default().push(difference);
        }
    }
    let mut aligner = Aligner { comparison, differences, focus, rows: Vec::new() };
    let mut windows = Vec::new();
    for side in Side::BOTH {
        for window in 0..comparison.views[side].windows.len() {
            let places = aligner.with_partner(side, Place { window, widget: 0 });
            if side == Side::After && places.is_full() {
                continue;
            }
            let shows = |side: Side| places[side].is_some_and(|place| comparison.views[side].widget(place).showing);
            if aligner.add(places, 0) || Side::BOTH.into_iter().any(shows) {
                windows.push(fold(std::mem::take(&mut aligner.rows)));
            }
            aligner.rows.clear();
        }
    }
    windows.sort_by_key(|lines| {
        let new = rows(lines).filter(|row| row.is_new());
        Reverse(new.filter_map(Row::worst).map(|mismatch| mismatch.severity).max())
    });
    windows
}

/// Those that are not folded, among which are all that differ.
pub fn rows(lines: &[Line]) -> impl Iterator<Item = &Row> {
    lines.iter().filter_map(|line| match line {
        Line::Row(row) => Some(row),
        Line::Fold(_) => None,
    })
}

struct Aligner<'a> {
    comparison: &'a Comparison,
    /// By whether the place is AFTER's, and the place.
    differences: BTreeMap<(bool, Place), Vec<Difference>>,
    focus: Places,
    /// Each with whether it must stay in sight.
    rows: Vec<(Row, bool)>,
}

impl Aligner<'_> {
    fn with_partner(&self, side: Side, place: Place) -> Places {
        let mut places = Pair::only(side, place);
        places[side.other()] = self.comparison.pairing.partner(side, place);
        places
    }

    /// Adds a widget with all inside it, and says whether there is anything to point out.
    fn add(&mut self, places: Places, depth: usize) -> bool {
        let own = Side::BOTH.map(|side| self.differences.remove(&(side == Side::After, places[side]?)));
        let row = Row {
            depth,
            labels: Pair::from_fn(|side| {
                places[side].map(|place| label(&self.comparison.views[side].widget(place).node))
            }),
            differences: own.into_iter().flatten().flatten().collect(),
            is_focused: self.focus.first().is_some_and(|(side, place)| places[side] == Some(*place)),
        };
        let (index, mut is_notable) = (self.rows.len(), row.is_focused || !row.differences.is_empty());
        self.rows.push((row, false));
        for child in self.children(places) {
            is_notable |= self.add(child, depth + 1);
        }
        self.rows[index].1 = is_notable || depth == 0;
        is_notable
    }

    fn children(&self, places: Places) -> Vec<Places> {
        let of = |side: Side| {
            places[side].into_iter().flat_map(move |parent| {
                let children = self.comparison.views[side].windows[parent.window].children(parent.widget);
                children.map(move |widget| self.with_partner(side, Place { widget, ..parent }))
            })
        };
        let (mut children, mut next): (Vec<_>, _) = (of(Side::Before).collect(), 0);
        for child in of(Side::After) {
            if child.before.is_none() {
                // As in a text diff, what went comes before what came.
                next += children[next..].iter().take_while(|gone| gone.after.is_none()).count();
                children.insert(next, child);
                next += 1;
            } else if let Some(index) = children.iter().position(|known| *known == child) {
                next = index + 1;
            }
        }
        children
    }
}

fn fold(rows: Vec<(Row, bool)>) -> Vec<Line> {
    let mut lines = Vec::new();
    for (row, stays) in rows {
        match lines.last_mut() {
            _ if stays => lines.push(Line::Row(row)),
            Some(Line::Fold(folded)) if folded[0].depth <= row.depth => folded.push(row),
            _ => lines.push(Line::Fold(vec![row])),
        }
    }
    // A fold of one row would save nothing.
    let open = |line| match line {
        Line::Fold(mut rows) if rows.len() == 1 => Line::Row(rows.remove(0)),
        line => line,
    };
    lines.into_iter().map(open).collect()
}

fn label(node: &Node) -> Label {
    let value = Some(node.get(Prop::Text).trim()).filter(|text| !text.is_empty() && *text != node.caption());
    let states = [
        (!node.is(Prop::Visible), "hidden"),
        (!node.is(Prop::Enabled), "disabled"),
        (node.is(Prop::Checked), "checked"),
        (node.is(Prop::Selected), "selected"),
        (node.is(Prop::Expanded), "open"),
        (node.is(Prop::Modal), "modal"),
    ];
    let states = states.into_iter().filter(|(holds, _)| *holds).map(|(_, state)| state.to_owned());
    let remarks: Vec<_> =
        value.map(|text| format!("“{}”", clip(text, CAPTION_LENGTH))).into_iter().chain(states).collect();
    Label { role: node.role, caption: clip(node.caption(), CAPTION_LENGTH), remarks: remarks.join(", ") }
}

impl Difference {
    /// What differs, in a word or two.
    pub fn subject(&self) -> &'static str {
        match self.mismatch.kind {
            Kind::Differs(prop) => prop.words(),
            Kind::Moved => "place",
            _ => "presence",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::present::fixtures::{compare, evidence_of, named, screen};

    fn lines(before: &[(Role, &str)], after: &[(Role, &str)]) -> Vec<String> {
        let state = |widgets: &[(Role, &str)]| screen(widgets.iter().map(|(role, name)| named(*role, name)).collect());
        let comparison = compare(&state(before), &state(after));
        let spots = comparison.mismatches.iter().map(|mismatch| (mismatch.spot, true)).collect();
        let words = |line| match line {
            Line::Fold(rows) => format!("{} folded", rows.len()),
            Line::Row(row) => {
                let mark = if row.worst().is_some() { "!" } else { "" };
                let captions = row.labels.map(|label| label.map(|label| label.caption).unwrap_or_default());
                format!("{}|{}{mark}", captions.before, captions.after)
            }
        };
        align(&comparison, &spots, Pair::default()).into_iter().flatten().map(words).collect()
    }

    #[test]
    fn a_difference_is_new_only_at_the_step_that_brings_it() {
        let evidence = evidence_of("default", &[".", "xx"]);
        let news = |step| Vec::from_iter(real_spots(&evidence, At { tour: 0, step }).into_values());
        assert_eq!([0, 1, 2].map(news), [vec![], vec![true], vec![false]]);
    }

    #[test]
    fn lone_widgets_stay_in_their_places_and_the_rest_is_folded() {
        let [new, open, print, quit] = ["New", "Open", "Print", "Quit"].map(|name| (Role::Button, name));
        assert_eq!(
            lines(&[new, open, print, quit], &[new, open, quit, (Role::Slider, "Zoom")]),
            ["Notes|Notes", "2 folded", "Print|!", "Quit|Quit", "|Zoom!"]
        );
    }
}
