//! The words that drivers use to describe a GUI. The codes are part of the bundle format and of finding ids.

use super::{EventKey, WidgetKey};
use serde::{Deserialize, Serialize};

/// Longer than the 255 characters at which many limits lie.
const LONG_TEXT: &str = "This text is long enough to run past the edge of any field and past the limits that programs \
    like to set on names and titles and it goes on without a full stop for a good while yet so that whatever stores \
    it or shows it has to find room for all three hundred letters of it in the end";

macro_rules! vocabulary {
    ($(#[$about:meta])* $name:ident { $($(#[$note:meta])* $variant:ident = $code:literal, $words:literal;)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum $name {
            $($(#[$note])* #[serde(rename = $code)] $variant,)*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn code(self) -> &'static str {
                match self { $(Self::$variant => $code,)* }
            }

            /// The plain words for the screen.
            pub fn words(self) -> &'static str {
                match self { $(Self::$variant => $words,)* }
            }
        }
    };
}

vocabulary! {
    /// What a widget is to its user.
    Role {
        Window = "window", "window";
        Dialog = "dialog", "dialog";
        /// A dialog that reports an error.
        Alert = "alert", "error dialog";
        MenuBar = "menu-bar", "menu bar";
        /// Its children are its items, which show only while it is expanded.
        Menu = "menu", "menu";
        /// A context menu or any other free-standing menu. It is in the snapshot only while it is open.
        Popup = "popup", "context menu";
        MenuItem = "menu-item", "menu item";
        CheckMenuItem = "check-menu-item", "menu item";
        RadioMenuItem = "radio-menu-item", "menu item";
        ToolBar = "tool-bar", "toolbar";
        Group = "group", "panel";
        /// Floats above its window, which stays usable: a drop-down, a calendar, a tooltip.
        Layer = "layer", "pop-up panel";
        Button = "button", "button";
        Link = "link", "link";
        ToggleButton = "toggle-button", "button";
        CheckBox = "check-box", "check box";
        RadioButton = "radio-button", "radio button";
        TabList = "tab-list", "tab bar";
        /// Its children are its page, present only while it is selected.
        Tab = "tab", "tab";
        ComboBox = "combo-box", "drop-down list";
        Choice = "choice", "choice";
        List = "list", "list";
        ListItem = "list-item", "list item";
        Tree = "tree", "tree";
        TreeItem = "tree-item", "tree item";
        Table = "table", "table";
        ColumnHeader = "column-header", "column";
        Row = "row", "row";
        Cell = "cell", "cell";
        Slider = "slider", "slider";
        Spinner = "spinner", "spinner";
        TextField = "text-field", "text field";
        TextArea = "text-area", "text area";
        Label = "label", "label";
        Image = "image", "picture";
        ProgressBar = "progress-bar", "progress bar";
        FileChooser = "file-chooser", "file chooser";
        /// An area that the application paints itself.
        Canvas = "canvas", "drawing area";
        /// A piece of a window that has no widgets to read, named after where it is.
        Spot = "spot", "spot";
    }
}

vocabulary! {
    /// A property of a widget. Every value is text.
    Prop {
        /// A control's own caption, or a window's title.
        Name = "name", "name";
        /// The caption when first seen, if it has changed since.
        Origin = "origin", "first name";
        /// A name that only the program sees.
        Id = "id", "id";
        /// The text of the label that describes a field.
        Label = "label", "label";
        Class = "class", "class";
        /// The content or value.
        Text = "text", "text";
        Tooltip = "tooltip", "tooltip";
        Icon = "icon", "icon";
        Shortcut = "shortcut", "shortcut";
        Enabled = "enabled", "enabled state";
        Visible = "visible", "visibility";
        Editable = "editable", "editable state";
        Checked = "checked", "check mark";
        Selected = "selected", "selection";
        Expanded = "expanded", "expanded state";
        /// How many members a collection has, of which the children may be only the first.
        Count = "count", "number of items";
        Range = "range", "range";
        Modal = "modal", "modality";
        /// A modal window or a layer is in the way.
        Blocked = "blocked", "blocked state";
        Active = "active", "active state";
        X = "x", "left edge";
        Y = "y", "top edge";
        Width = "width", "width";
        Height = "height", "height";
        Foreground = "foreground", "text colour";
        Background = "background", "background colour";
        Font = "font", "font";
        Index = "index", "position";
        /// Where a window is in its application, as its user could bookmark it.
        Address = "address", "address";
        /// Where a link leads.
        Target = "target", "target";
        /// What a panel without a name begins with.
        Heading = "heading", "heading";
        /// A panel is one of a row of its kind, which only their headings tell apart.
        Repeated = "repeated", "repetition";
        /// What to type into a field that would reject the usual text, or the file to choose in a chooser.
        Sample = "sample", "sample";
        /// A field hides what is typed.
        Secret = "secret", "secrecy";
        /// A window has more than fits, and cannot be scrolled.
        Locked = "locked", "scroll lock";
        /// A text is announced as a warning or an error.
        Urgent = "urgent", "urgency";
        /// A window was too large or too strange to be read whole.
        Partial = "partial", "incompleteness";
        /// The codes of the actions that tests must leave alone, separated by spaces.
        Skipped = "skipped", "skipped actions";
        /// A window takes real input, so any of its widgets can be tried with an action that it does not list.
        RealInput = "real-input", "real input";
        /// Its icon, picture or drawing: a PNG file in Base64, or `?` if the driver could not tell.
        Pixels = "pixels", "picture";
        /// Over how many lines its text runs, if more than one.
        Lines = "lines", "number of lines";
        /// Part of its text is cut off.
        Clipped = "clipped", "clipping";
        /// The caption of a neighbour that it lies over.
        Overlaps = "overlaps", "overlap";
        Resizable = "resizable", "resizability";
        /// A window shows a page of another site, whose controls are skipped.
        Foreign = "foreign", "foreignness";
        /// A part of it that the other side draws otherwise: where that is in the widget, a space, and a PNG file in Base64.
        Screen = "screen", "picture on the screen";
        /// Something around it cuts all of it off, and cannot be scrolled.
        CutAway = "cut-away", "visibility";
        /// The caption of what lies over it, however the window is scrolled.
        Covered = "covered", "cover";
        /// Its text runs out of the box that is drawn around it.
        Spills = "spills", "overflow";
        Focused = "focused", "focus";
        /// Just after `TabThrough`: with which press the focus came to it.
        TabStop = "tab-stop", "place in the Tab order";
        /// What a style sheet adds to its text.
        Generated = "generated", "generated text";
        /// The parts of its text that are bold, italic and so on, a line each.
        Format = "format", "formatting";
        /// The texts of the members that are past the reading limit, a line each.
        Rest = "rest", "later items";
        /// A virtual list keeps it ready beyond its edge.
        Spare = "spare", "spareness";
        /// A window has no widgets to read, and is known by its screen alone.
        ScreenOnly = "screen-only", "lack of widgets";
        /// The number of the page's form that a field or button is part of.
        Form = "form", "form";
    }
}

vocabulary! {
    /// What a person can do to a widget. An action and its widget make an event.
    Action {
        Click = "click", "click";
        DoubleClick = "double-click", "double-click";
        RightClick = "right-click", "right-click";
        Select = "select", "select";
        Expand = "expand", "expand";
        Collapse = "collapse", "collapse";
        Increase = "increase", "increase";
        Decrease = "decrease", "decrease";
        TypeText = "type-text", "type \"sample\" into";
        TypeNumber = "type-number", "type \"12\" into";
        /// For a field that wants a certain form, to try its validation.
        TypeUnfit = "type-unfit", "type \"x\" into";
        TypeLong = "type-long", "paste a long text into";
        TypeForeign = "type-foreign", "paste \"Жук 日本語 عربي\" into";
        Clear = "clear", "empty";
        SelectAll = "select-all", "select everything in";
        /// It works while the control's menu is closed.
        PressShortcut = "press-shortcut", "press the shortcut of";
        Drag = "drag", "drag";
        Shrink = "shrink", "shrink";
        /// Undoes `Shrink`.
        Restore = "restore", "restore the size of";
        PressDown = "press-down", "press the down arrow in";
        PressEnter = "press-enter", "press Enter in";
        PressEscape = "press-escape", "press Escape in";
        PressTab = "press-tab", "press Tab in";
        Hover = "hover", "point at";
        ClickOutside = "click-outside", "click outside";
        /// Gives each empty field of a button's form a value that fits, and clicks the button.
        Submit = "submit", "fill in the form and click";
        /// Goes through what a window has below its edge, and lets it load more.
        Scroll = "scroll", "scroll down in";
        Back = "back", "go back from";
        Reload = "reload", "reload";
        ChooseFile = "choose-file", "choose the file \"sample\" in";
        /// Closes the menus that are open in a window.
        Dismiss = "dismiss", "close the menu of";
        Close = "close", "close";
        PageDown = "page-down", "scroll one screen down in";
        /// Presses Tab until the focus has gone round.
        TabThrough = "tab-through", "press Tab through";
        /// `Restore` undoes it.
        Narrow = "narrow", "switch to phone width in";
        Darken = "darken", "switch to dark mode in";
        Lighten = "lighten", "switch to light mode in";
    }
}

impl Role {
    /// The same for roles that a person cannot tell apart.
    pub fn appearance(self) -> Self {
        match self {
            Self::RadioMenuItem => Self::CheckMenuItem,
            Self::ToggleButton => Self::Button,
            other => other,
        }
    }

    /// Unlike `words`, they tell the kinds of menu item apart.
    pub fn exact_words(self) -> &'static str {
        match self {
            Self::CheckMenuItem | Self::RadioMenuItem => "checkable menu item",
            other => other.words(),
        }
    }

    pub fn is_window(self) -> bool {
        matches!(self, Self::Window | Self::Dialog | Self::Alert)
    }

    /// One of many like it in a list, tree or table.
    pub fn is_member(self) -> bool {
        matches!(self, Self::Choice | Self::ListItem | Self::TreeItem | Self::Row | Self::Cell)
    }

    /// A member that stands for one piece of data, with whatever controls that has.
    pub fn is_record(self) -> bool {
        matches!(self, Self::ListItem | Self::Row)
    }

    /// Shows data, so its text says nothing lasting about which widget it is.
    pub fn is_content(self) -> bool {
        self.is_member() || matches!(self, Self::Label | Self::Image)
    }

    /// Only arranges other widgets.
    pub fn is_layout(self) -> bool {
        matches!(self, Self::MenuBar | Self::ToolBar | Self::Group | Self::Layer | Self::TabList)
    }

    /// The role that stands for all those that can take this one's place in a redesign.
    pub fn family(self) -> Self {
        match self {
            Self::Dialog | Self::Alert => Self::Window,
            Self::MenuItem | Self::CheckMenuItem | Self::RadioMenuItem => Self::Button,
            Self::ToggleButton | Self::CheckBox | Self::RadioButton | Self::Link => Self::Button,
            Self::ToolBar | Self::Layer => Self::Group,
            Self::TextArea => Self::TextField,
            Self::Image => Self::Label,
            other => other,
        }
    }
}

impl Prop {
    pub fn default_value(self) -> &'static str {
        match self {
            Self::Enabled | Self::Visible | Self::Editable | Self::Resizable => "true",
            Self::Clipped | Self::Foreign | Self::CutAway | Self::Spills | Self::Focused | Self::Spare => "false",
            Self::ScreenOnly => "false",
            Self::Checked | Self::Selected | Self::Expanded | Self::Modal | Self::Blocked | Self::Active => "false",
            Self::Repeated | Self::Secret | Self::Locked | Self::Urgent | Self::Partial | Self::RealInput => "false",
            _ => "",
        }
    }

    pub fn is_geometry(self) -> bool {
        matches!(self, Self::X | Self::Y | Self::Width | Self::Height)
    }

    pub fn is_looks(self) -> bool {
        self.is_geometry() || self.is_style() || self.is_rendering() || self == Self::Icon
    }

    /// What a theme sets.
    pub fn is_style(self) -> bool {
        matches!(self, Self::Font | Self::Foreground | Self::Background)
    }

    /// How a widget came out on the screen, which the papers' oracles do not know.
    pub fn is_rendering(self) -> bool {
        self.is_picture()
            || matches!(self, Self::Lines | Self::Clipped | Self::Overlaps | Self::Resizable)
            || matches!(self, Self::CutAway | Self::Covered | Self::Spills)
    }

    pub fn is_picture(self) -> bool {
        matches!(self, Self::Pixels | Self::Screen)
    }

    /// The first edition of the drivers that reads it. A baseline of an earlier one says nothing of it.
    pub fn edition(self) -> u32 {
        u32::from(self >= Self::Screen)
    }
}

impl Action {
    /// The event of doing this to a widget.
    pub fn on(self, widget: WidgetKey) -> EventKey {
        EventKey(widget.with(self.code()))
    }

    /// Whether a person can try it on anything that shows.
    pub fn fits_any_widget(self) -> bool {
        use Action::*;
        matches!(self, Click | DoubleClick | RightClick | Hover | ClickOutside | Scroll | Back | Reload)
            || matches!(self, PressEnter | PressEscape | PressTab | PressDown)
            || self.only_looks()
    }

    /// Whether it is another way to look at a window. Such an event is tested once, and is part of no edge.
    pub fn only_looks(self) -> bool {
        matches!(self, Self::PageDown | Self::TabThrough | Self::Narrow | Self::Darken | Self::Lighten)
    }

    /// Whether it is a usual way to put away a window, a menu or a layer.
    pub fn puts_away(self) -> bool {
        matches!(self, Self::Close | Self::Dismiss | Self::PressEscape | Self::ClickOutside)
    }

    pub fn types(self) -> bool {
        matches!(self, Self::TypeText | Self::TypeNumber | Self::TypeUnfit | Self::Clear) || self.pastes()
    }

    /// Whether its text goes in at once, rather than key by key.
    pub fn pastes(self) -> bool {
        matches!(self, Self::TypeLong | Self::TypeForeign)
    }

    /// The action that does the same to another kind of control, as a click on a link does what selecting a tab does.
    pub fn equivalent(self) -> Self {
        match self {
            Self::Click => Self::Select,
            Self::Select => Self::Click,
            other => other,
        }
    }

    /// What is typed, for the actions that type.
    pub fn text(self) -> &'static str {
        match self {
            Self::TypeText | Self::ChooseFile => "sample",
            Self::TypeNumber => "12",
            Self::TypeUnfit => "x",
            Self::TypeLong => LONG_TEXT,
            Self::TypeForeign => "Жук 日本語 عربي",
            _ => "",
        }
    }
}
