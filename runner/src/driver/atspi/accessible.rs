//! Widgets as AT-SPI describes them.

use std::iter::successors;
use std::ops::Range;

use patchwalk_core::geometry::Rect;

use super::bus::Object;
use super::session::Flavour;

macro_rules! kinds {
    ($($kind:ident = $($number:literal)|+,)*) => {
        /// The roles that matter, by their numbers in the protocol.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub enum Kind {
            #[default]
            Container,
            $($kind,)*
        }

        impl Kind {
            pub fn of(role: u32) -> Self {
                match role {
                    $($($number)|+ => Self::$kind,)*
                    _ => Self::Container,
                }
            }
        }
    };
}

kinds! {
    Alert = 2,
    Block = 82 | 85 | 95,
    Button = 43 | 129,
    Canvas = 5 | 6 | 18 | 80,
    Cell = 56,
    CheckBox = 7 | 130,
    CheckMenuItem = 8,
    ColumnHeader = 10 | 57,
    ComboBox = 11,
    Decoration = 1 | 3 | 4 | 47 | 50 | 58 | 59 | 64,
    Dialog = 9 | 16 | 22,
    Document = 94,
    FileChooser = 19,
    Filler = 20 | 67,
    Frame = 23,
    Image = 26 | 27,
    Label = 29 | 81 | 83 | 116,
    Link = 88,
    List = 31 | 98,
    ListItem = 32,
    Menu = 33,
    MenuBar = 34,
    MenuItem = 35,
    Paragraph = 73,
    Password = 40,
    PopupMenu = 41,
    ProgressBar = 42 | 103,
    RadioButton = 44,
    RadioMenuItem = 45,
    Row = 90,
    ScrollBar = 48,
    Slider = 15 | 51,
    SpinButton = 52,
    StatusBar = 54,
    Tab = 37,
    TabList = 38,
    Table = 55,
    Terminal = 60,
    Text = 61 | 79,
    ToggleButton = 62,
    ToolBar = 63,
    Tree = 65 | 66,
    TreeItem = 91,
    Viewport = 68,
}

/// By their numbers in the protocol.
#[derive(Clone, Copy)]
pub enum State {
    Checked = 4,
    Editable = 7,
    Expandable = 9,
    Expanded = 10,
    Modal = 16,
    MultiLine = 17,
    MultiSelectable = 18,
    Pressed = 20,
    Resizable = 21,
    Selectable = 22,
    Selected = 23,
    Sensitive = 24,
    Showing = 25,
    Visible = 30,
    ManagesDescendants = 31,
    Indeterminate = 32,
    ReadOnly = 43,
}

#[derive(Clone, Debug, Default)]
pub struct Facts {
    pub kind: Kind,
    pub name: String,
    pub description: String,
    pub states: u64,
    pub is_grid: bool,
    pub has_value: bool,
}

impl Facts {
    pub fn set_states(&mut self, words: &[u32]) {
        self.states = words.iter().take(2).rev().fold(0, |all, word| all << 32 | u64::from(*word));
    }

    pub fn add(&mut self, state: State) {
        self.states |= 1 << state as u8;
    }

    /// Its kind must be known.
    pub fn set_interfaces(&mut self, names: &[&str]) {
        // SWT claims every interface for each of its panels.
        self.is_grid = names.contains(&"org.a11y.atspi.Table") && self.kind != Kind::Container;
        self.has_value = names.contains(&"org.a11y.atspi.Value");
    }
}

#[derive(Clone, Debug)]
pub struct Accessible {
    pub object: Object,
    pub flavour: Flavour,
    pub facts: Facts,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    /// Its row and column, if its parent is a grid.
    pub cell: Option<(usize, usize)>,
    /// How many members or letters it has, of which only the first may have been read.
    pub count: usize,
    pub columns: usize,
    pub is_in_menu: bool,
    /// It is inside something that scrolls, and may only be out of view.
    pub is_scrolled: bool,
    /// On the screen; but GTK 4 measures from its window until the two have been paired.
    pub area: Option<Rect>,
    pub icon: Option<Rect>,
    /// The first and last letter of a label.
    pub letters: [Option<Rect>; 2],
    pub text: String,
    /// Its runs of text that are bold, italic or the like: the traits of each, and its letters' offsets.
    pub runs: Vec<(String, Range<usize>)>,
    /// It is past the reading limit of its grid or list, and only its text counts.
    pub is_surplus: bool,
    /// The least, the current and the greatest.
    pub values: [Option<f64>; 3],
    pub keys: String,
}

impl Accessible {
    pub fn new(object: Object, flavour: Flavour) -> Self {
        Self {
            object,
            flavour,
            facts: Facts::default(),
            parent: None,
            children: Vec::new(),
            cell: None,
            count: 0,
            columns: 0,
            is_in_menu: false,
            is_scrolled: false,
            area: None,
            icon: None,
            letters: [None; 2],
            text: String::new(),
            runs: Vec::new(),
            is_surplus: false,
            values: [None; 3],
            keys: String::new(),
        }
    }

    pub fn kind(&self) -> Kind {
        self.facts.kind
    }

    pub fn is(&self, state: State) -> bool {
        self.facts.states >> state as u8 & 1 == 1
    }

    /// Whether it is on the screen, as far as its states tell.
    pub fn shows(&self) -> bool {
        self.is(State::Visible) && (self.is(State::Showing) || self.flavour == Flavour::Gtk4)
    }

    /// Whether a person could get to see it, by opening a menu or by scrolling.
    pub fn is_there(&self) -> bool {
        match self.flavour {
            // Qt takes whatever is in a closed menu for invisible.
            // So does GTK 3 with the menu of a drop-down list.
            Flavour::Gtk3 if self.kind() == Kind::Menu && self.is_in_menu && self.facts.name.is_empty() => true,
            // Once it has been scrolled, a viewport takes itself for out of view.
            Flavour::Gtk3 if self.kind() == Kind::Viewport => self.is(State::Visible),
            Flavour::Qt => self.shows() || self.is_in_menu || self.cell.is_some(),
            _ => {
                self.shows()
                    || (self.is(State::Visible) && (self.is_in_menu || self.is_scrolled))
                    || self.cell.is_some()
            }
        }
    }

    /// A web engine's field with suggestions is a drop-down list with no field inside.
    pub fn is_its_own_editor(&self) -> bool {
        self.flavour == Flavour::Gtk3 && self.kind() == Kind::ComboBox && self.is(State::Editable)
    }

    /// A spreadsheet names each cell after its place, as in `B7`, and has its value as a text.
    pub fn is_cell_of_a_sheet(&self) -> bool {
        let is_column =
            |letters: &str| !letters.is_empty() && letters.chars().all(|letter| letter.is_ascii_uppercase());
        self.cell.and_then(|(row, _)| self.facts.name.strip_suffix(&(row + 1).to_string())).is_some_and(is_column)
    }

    /// For want of a name, GTK 4 gives that of a class.
    pub fn class(&self) -> Option<&str> {
        let name = self.facts.name.as_str();
        let is_word = name.starts_with(char::is_uppercase) && name.chars().all(|letter| letter.is_ascii_alphanumeric());
        let is_platforms = ["Gtk", "Adw"]
            .iter()
            .any(|prefix| name.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(char::is_uppercase)));
        let is_own = self.kind() == Kind::Filler
            || (!matches!(self.kind(), Kind::Label | Kind::Frame | Kind::Dialog)
                && name.chars().filter(char::is_ascii_uppercase).count() > 1
                && name.len() > 10);
        (self.flavour == Flavour::Gtk4 && is_word && (is_platforms || is_own)).then_some(name)
    }

    pub fn name(&self) -> &str {
        if self.class().is_some() { "" } else { self.facts.name.trim() }
    }
}

/// The widgets of all processes. Parents come before their children.
#[derive(Default)]
pub struct Forest {
    pub all: Vec<Accessible>,
    pub windows: Vec<usize>,
    /// There were too many to read.
    pub is_partial: bool,
}

impl Forest {
    /// The widget and its ancestors, innermost first.
    pub fn lineage(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        successors(Some(index), |index| self.all[*index].parent)
    }

    /// The widget and all that is in it, in the order of reading.
    pub fn inside(&self, index: usize) -> Vec<usize> {
        let (mut found, mut pending) = (Vec::new(), vec![index]);
        while let Some(next) = pending.pop() {
            found.push(next);
            pending.extend(self.all[next].children.iter().rev());
        }
        found
    }
}
