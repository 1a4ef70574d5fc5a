//! The files of GUITAR, the ripper behind both papers: windows, event-flow graphs and test cases.

mod structure;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use patchwalk_core::settings::Outlined;
use patchwalk_core::state::{EventClass, Snapshot};
use roxmltree::{Document, Node};

use self::structure::Structure;
use crate::failure::Failure;
use crate::files;

const LARGEST_FILE: u64 = 256;
const DEEPEST: usize = 400;

/// All the windows at once, and the graph of their events.
pub(crate) fn graph(gui: &Path, efg: &Path) -> Result<(Snapshot, Vec<Outlined>)> {
    let structure = with_root(gui, "GUIStructure", Structure::of)?;
    let outline = with_root(efg, "EFG", |root| outline(root, &structure))?;
    Ok((structure.state, outline))
}

fn outline(root: Node<'_, '_>, structure: &Structure) -> Result<Vec<Outlined>> {
    let outlined = |event: Node<'_, '_>| {
        let widget = text_in(event, "WidgetId");
        let offer = structure.offer(widget).with_context(|| format!("the .GUI file has no control {widget}"))?;
        // GUITAR's own spelling.
        let class = match text_in(event, "Type") {
            "EXPAND" => EventClass::MenuOpen,
            "RESTRICED FOCUS" => EventClass::RestrictedFocus,
            "UNRESTRICED FOCUS" => EventClass::UnrestrictedFocus,
            "TERMINAL" => EventClass::Termination,
            _ => EventClass::SystemInteraction,
        };
        Ok(Outlined {
            event: offer.event,
            class: EventClass::ALL.iter().position(|known| *known == class).unwrap_or_default(),
            is_initial: text_in(event, "Initial") == "true",
            opener: structure.opener_of(offer.place.window),
            followers: Vec::new(),
        })
    };
    let mut outline = all(root, "Event").map(outlined).collect::<Result<Vec<_>>>()?;
    let keys = Vec::from_iter(outline.iter().map(|outlined| outlined.event));
    ensure!(all(root, "Row").count() == keys.len(), "its matrix has not one row for each event");
    for (outlined, row) in outline.iter_mut().zip(all(root, "Row")) {
        let cells = all(row, "E").zip(&keys).filter(|(cell, _)| cell.text().map(str::trim) != Some("0"));
        outlined.followers = cells.map(|(_, key)| *key).collect();
    }
    Ok(outline)
}

/// A test case in plain words, by whichever .GUI file near it has all of its events.
pub(crate) fn steps_of(test: &Path) -> Result<String> {
    let ids = with_root(test, "TestCase", |root| {
        Ok(Vec::from_iter(all(root, "Step").map(|step| text_in(step, "EventId").to_owned())))
    })?;
    let mut widgets = HashMap::new();
    for efg in near(test, "efg") {
        widgets.extend(with_root(&efg, "EFG", |root| Ok(widgets_of_events(root)))?);
    }
    for gui in near(test, "gui") {
        let structure = with_root(&gui, "GUIStructure", Structure::of)?;
        let words = ids.iter().map(|id| Some(structure.words(widgets.get(id).unwrap_or(id))? + "\n"));
        if let Some(steps) = words.collect() {
            return Ok(steps);
        }
    }
    let help = "put the .GUI and .EFG files that it was made from in its folder, or in the one above";
    bail!(Failure::new(format!("no .GUI file has the events of {}", test.display()), help))
}

fn widgets_of_events(root: Node<'_, '_>) -> Vec<(String, String)> {
    all(root, "Event")
        .map(|event| (text_in(event, "EventId").to_owned(), text_in(event, "WidgetId").to_owned()))
        .collect()
}

/// The files with an extension in a file's folder and in the one above.
fn near(file: &Path, extension: &str) -> Vec<PathBuf> {
    let file = std::path::absolute(file).unwrap_or_default();
    let entries = file.ancestors().skip(1).take(2).flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
    entries.filter(|path| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))).collect()
}

fn with_root<T>(path: &Path, name: &str, read: impl FnOnce(Node<'_, '_>) -> Result<T>) -> Result<T> {
    let outcome = parse(&files::text_of(path, LARGEST_FILE)?, name, read);
    let help = "give the files as GUITAR wrote them, the .GUI before the .EFG";
    Ok(outcome.map_err(|error| Failure::new(format!("cannot read {}: {error}", path.display()), help))?)
}

fn parse<T>(text: &str, name: &str, read: impl FnOnce(Node<'_, '_>) -> Result<T>) -> Result<T> {
    require_shallow(text)?;
    let document = Document::parse(text)?;
    ensure!(document.root_element().has_tag_name(name), "it does not begin with <{name}>");
    read(document.root_element())
}

/// The parser and the reading of windows both recurse.
fn require_shallow(text: &str) -> Result<()> {
    let tags = text.split('<').skip(1).filter(|tag| !tag.starts_with(['?', '!']));
    let mut depths = tags.scan(0_usize, |depth, tag| {
        let is_empty = tag.split('>').next().is_some_and(|inside| inside.ends_with('/'));
        *depth = if tag.starts_with('/') { depth.saturating_sub(1) } else { *depth + usize::from(!is_empty) };
        Some(*depth)
    });
    ensure!(depths.all(|depth| depth <= DEEPEST), "its elements are nested more than {DEEPEST} deep");
    Ok(())
}

fn all<'a, 'b>(parent: Node<'a, 'b>, name: &'static str) -> impl Iterator<Item = Node<'a, 'b>> {
    parent.descendants().filter(move |node| node.has_tag_name(name))
}

fn text_in<'a>(parent: Node<'a, '_>, name: &str) -> &'a str {
    parent.children().find(|child| child.has_tag_name(name)).and_then(|child| child.text()).unwrap_or_default().trim()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn attributes(properties: &[(&str, &str)]) -> String {
        let each = properties.iter().map(|(name, value)| format!("<P><Name>{name}</Name><Value>{value}</Value></P>"));
        format!("<Attributes>{}</Attributes>", String::from_iter(each))
    }

    #[test]
    fn damaged_files_give_a_graph_of_their_own_events_or_an_error() {
        let window = attributes(&[("Title", "A")]);
        let button = attributes(&[("ID", "w"), ("ReplayableAction", "x"), ("Invokelist", "A")]);
        let clean = format!(
            "<GUIStructure><GUI><Window>{window}</Window><Widget>{button}</Widget></GUI></GUIStructure>\n\
             <EFG><Event><WidgetId>w</WidgetId><Type>EXPAND</Type></Event><Row><E>1</E></Row></EFG>"
        );
        let read = |text: &str| {
            let (gui, efg) = text.rsplit_once('\n').unwrap_or_default();
            let structure = parse(gui, "GUIStructure", Structure::of)?;
            parse(efg, "EFG", |root| outline(root, &structure))
        };
        assert_eq!(read(&clean).unwrap()[0].followers.len(), 1);
        crate::damage::check(&clean, |text| {
            let events = read(text).unwrap_or_default();
            let mut followers = events.iter().flat_map(|event| &event.followers);
            assert!(followers.all(|follower| events.iter().any(|event| event.event == *follower)));
        });
    }
}
