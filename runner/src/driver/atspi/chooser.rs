//! A toolkit's file chooser, as one widget that is answered with a file. Its inside is not the application's.

use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};
use std::{env, fs};

use patchwalk_core::state::words::{sounds_like_cancelling, without_access_key};
use patchwalk_core::state::{Action, Meaning, Prop, Role};

use super::Agent;
use super::accessible::{Accessible, Forest, Kind};
use super::bus::Hung;
use super::widget::Widget;
use crate::sandbox::HOME;
use crate::subject::DOCUMENTS;

const CHOOSER_TIMEOUT: Duration = Duration::from_secs(1);
/// Only GTK 3 has a role for it. The others are known by their words, in English, German and Japanese.
const SIGNS: [[&str; 2]; 6] = [
    ["Look in:", "Files of type:"],
    ["Suchen in:", "Dateien des Typs:"],
    ["アドレス:", "ファイルの種類:"],
    ["Home", "Other Locations"],
    ["Persönlicher Ordner", "Andere Orte"],
    ["ホーム", "他の場所"],
];
const FOLDER_WORDS: [&str; 6] = ["folder", "directory", "ordner", "verzeichnis", "フォルダ", "ディレクトリ"];
const FOLDER_LABELS: [&str; 3] = ["Directory:", "Verzeichnis:", "ディレクトリ:"];
const NAME_LABELS: [&str; 2] = ["Name", "名前"];

pub fn simplify(window: &mut Widget, forest: &Forest) {
    let inside = forest.inside(window.source);
    let says = |words: &str| inside.iter().any(|index| forest.all[*index].name() == words);
    let is_chooser = forest.all[window.source].kind() == Kind::FileChooser
        || SIGNS.iter().any(|signs| signs.iter().all(|words| says(words)));
    if !is_chooser || window.role != Role::Dialog {
        return;
    }
    let all = window.all();
    let button =
        |fits: fn(&str) -> bool| all.iter().find(|widget| widget.role == Role::Button && fits(widget.get(Prop::Name)));
    let field = all.iter().find(|widget| widget.role == Role::TextField);
    let has_name_field = field
        .is_some_and(|field| NAME_LABELS.contains(&without_access_key(field.get(Prop::Label)).trim_end_matches(':')));
    let title = window.get(Prop::Name).to_lowercase();
    let answer = if FOLDER_WORDS.iter().any(|word| title.contains(word)) || FOLDER_LABELS.into_iter().any(says) {
        "folder".to_owned()
    } else if has_name_field || button(|name| Meaning::Saving.begins(name)).is_some() {
        // Many applications tell the format by the extension.
        let suggested = field.and_then(|field| Path::new(field.get(Prop::Text)).extension());
        Path::new("sample").with_extension(suggested.unwrap_or_default()).to_string_lossy().into_owned()
    } else {
        env::var(DOCUMENTS).unwrap_or_default().split('/').next().unwrap_or_default().to_owned()
    };
    let mut chooser = Widget::new(Role::FileChooser, window.source, None);
    chooser.set(Prop::Sample, answer).offer(&[Action::ChooseFile]);
    let cancel = button(sounds_like_cancelling).map(|cancel| (*cancel).clone());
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

impl Agent {
    pub fn choose_file(&mut self, window: usize, path: &str) -> Result<(), Hung> {
        // A slash brings up the field for a path, where GTK does not show it at first.
        if self.path_field(window).is_none() {
            self.display.type_text("/");
            self.wait_for_rest(Duration::ZERO)?;
            self.read()?;
        }
        let Some(field) = self.path_field(window) else { return Ok(()) };
        self.order(&field, field.object.call("EditableText.SetTextContents").with(path));
        self.wait_for_rest(Duration::ZERO)?;
        let windows = |agent: &Self| {
            Vec::from_iter(agent.display.top_levels().into_iter().filter(|top| !top.is_popup).map(|top| top.id))
        };
        let open = windows(self);
        // The first Enter may only close a list of completions, and the chooser takes its time to look at the file.
        for _ in 0..2 {
            self.display.press("Enter");
            let deadline = Instant::now() + CHOOSER_TIMEOUT;
            while Instant::now() < deadline {
                self.wait_for_work()?;
                if windows(self) != open {
                    return Ok(());
                }
                sleep(Duration::from_millis(10));
            }
        }
        Ok(())
    }

    fn path_field(&self, window: usize) -> Option<Accessible> {
        let forest = &self.scene.forest;
        let mut inside =
            forest.inside(self.scene.windows.get(window)?.source).into_iter().map(|index| &forest.all[index]);
        let is_in_combo_box = |own: &Accessible| {
            own.parent
                .is_some_and(|parent| forest.lineage(parent).any(|above| forest.all[above].kind() == Kind::ComboBox))
        };
        inside
            .find(|own| own.kind() == Kind::Text && own.shows() && own.area.is_some() && !is_in_combo_box(own))
            .cloned()
    }
}
