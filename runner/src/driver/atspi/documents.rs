//! What is in a document: the values of a spreadsheet's cells, and which parts of a text are bold or italic.

use std::collections::HashMap;

use super::accessible::{Accessible, Forest, Kind, State};
use super::bus::{Bus, Hung};
use super::session::Flavour;

/// Of each paragraph or text area.
const MAX_RUNS: usize = 12;
const LEAST_BOLD: u32 = 600;

pub fn add_values_and_runs(bus: &Bus, forest: &mut Forest) -> Result<(), Hung> {
    let cells = Vec::from_iter((0..forest.all.len()).filter(|index| forest.all[*index].is_cell_of_a_sheet()));
    let values =
        bus.ask_all(cells.iter().map(|cell| forest.all[*cell].object.call("Text.GetText").with(0).with(-1)))?;
    for (cell, value) in cells.into_iter().zip(values) {
        forest.all[cell].text = value.read().unwrap_or_default();
        forest.all[cell].count = forest.all[cell].text.chars().count();
    }
    let mut open = Vec::from_iter(
        (0..forest.all.len()).filter(|index| may_be_formatted(&forest.all[*index])).map(|index| (index, 0)),
    );
    for _ in 0..MAX_RUNS {
        let ask = |(index, offset): &(usize, usize)| {
            forest.all[*index].object.call("Text.GetAttributeRun").with(*offset as i32).with(true)
        };
        let replies = bus.ask_all(open.iter().map(ask))?;
        let runs = std::mem::take(&mut open).into_iter().zip(&replies);
        for ((index, start), (attributes, end)) in
            runs.filter_map(|(place, reply)| Some((place, reply.attribute_run()?)))
        {
            let own = &mut forest.all[index];
            own.runs.extend(
                Some(traits(&attributes)).filter(|traits| !traits.is_empty()).map(|traits| (traits, start..end)),
            );
            open.extend((start < end && end < own.count).then_some((index, end)));
        }
    }
    Ok(())
}

fn may_be_formatted(own: &Accessible) -> bool {
    let is_a_text = own.is(State::MultiLine) && matches!(own.kind(), Kind::Text | Kind::Paragraph | Kind::Label);
    !own.text.is_empty() && own.flavour != Flavour::Gtk4 && (is_a_text || own.is_cell_of_a_sheet())
}

/// GTK has one set of names, and Qt another. A spelling checker's wavy line comes when it will.
fn traits(attributes: &HashMap<String, String>) -> String {
    let value = |names: &[&str]| names.iter().find_map(|name| attributes.get(*name)).map_or("", String::as_str);
    let weight = value(&["weight", "font-weight"]);
    let traits = [
        ("bold", weight == "bold" || weight.parse().is_ok_and(|weight: u32| weight >= LEAST_BOLD)),
        ("italic", matches!(value(&["style", "font-style"]), "italic" | "oblique")),
        ("struck", matches!(value(&["strikethrough", "text-line-through-type"]), "true" | "single" | "double")),
        ("underlined", matches!(value(&["underline", "text-underline-type"]), "single" | "double")),
    ];
    Vec::from_iter(traits.into_iter().filter_map(|(name, is_there)| is_there.then_some(name))).join(" ")
}

/// The value of `Prop::Format` for some paragraphs.
pub fn format<'a>(paragraphs: impl IntoIterator<Item = &'a Accessible>) -> String {
    let lines = paragraphs.into_iter().flat_map(|own| {
        own.runs.iter().map(|(traits, letters)| {
            format!("{traits}: {}", String::from_iter(own.text.chars().take(letters.end).skip(letters.start)).trim())
        })
    });
    crate::content::bounded(&Vec::from_iter(lines).join("\n"), 4000)
}
