//! A toolkit's file chooser, as one widget that is answered with a file. Its inside is not the application's.

use std::path::{Path, PathBuf};
use std::{env, fs};

use patchwalk_core::state::{Action, Prop, Role};

use super::accessible::{Forest, Kind};
use super::widget::Widget;
use crate::sandbox::HOME;
use crate::subject::DOCUMENTS;

/// Only GTK 3 has a role for it. The others are known by their words, which are English in the sandbox.
const SIGNS: [[&str; 2]; 2] = [["Look in:", "Files of type:"], ["Home", "Other Locations"]];

pub fn simplify(window: &mut Widget, forest: &Forest) {
    let inside = forest.inside(window.source);
    let says = |words: &str| inside.iter().any(|index| forest.all[*index].name() == words);
    let is_chooser = forest.all[window.source].kind() == Kind::FileChooser
        || SIGNS.iter().any(|signs| signs.iter().all(|words| says(words)));
    if !is_chooser || window.role != Role::Dialog {
        return;
    }
    let all = window.all();
    let button = |name: &str| all.iter().find(|widget| widget.role == Role::Button && widget.get(Prop::Name) == name);
    let field = all.iter().find(|widget| widget.role == Role::TextField);
    let has_name_field = field.is_some_and(|field| ["Name", "Name:"].contains(&field.get(Prop::Label)));
    let title = window.get(Prop::Name).to_lowercase();
    let answer = if title.contains("folder") || title.contains("directory") || says("Directory:") {
        "folder".to_owned()
    } else if has_name_field || button("Save").is_some() {
        // Many applications tell the format by the extension.
        let suggested = field.and_then(|field| Path::new(field.get(Prop::Text)).extension());
        Path::new("sample").with_extension(suggested.unwrap_or_default()).to_string_lossy().into_owned()
    } else {
        env::var(DOCUMENTS).unwrap_or_default().split('/').next().unwrap_or_default().to_owned()
    };
    let mut chooser = Widget::new(Role::FileChooser, window.source, None);
    chooser.set(Prop::Sample, answer).offer(&[Action::ChooseFile]);
    let cancel = button("Cancel").map(|cancel| (*cancel).clone());
    window.children = [chooser].into_iter().chain(cancel).collect();
}

/// The path to answer with. A chooser takes nothing to open that is not there.
pub fn path_for(chooser: &Widget, name: &str) -> PathBuf {
    let path = Path::new(HOME).join(name);
    if name == "folder" {
        let _ = fs::create_dir(&path);
    } else if chooser.get(Prop::Sample).is_empty() && !path.exists() {
        // In the home, it would pass for a file that the application wrote.
        let stand_in = Path::new("/tmp").join(name);
        let _ = fs::write(&stand_in, "sample\n");
        return stand_in;
    }
    path
}
