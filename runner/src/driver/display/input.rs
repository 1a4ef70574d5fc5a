//! Real input, which no modal dialog can block.

use patchwalk_core::geometry::Point;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    BUTTON_PRESS_EVENT, BUTTON_RELEASE_EVENT, ConnectionExt, KEY_PRESS_EVENT, KEY_RELEASE_EVENT, MOTION_NOTIFY_EVENT,
};
use x11rb::protocol::xtest::ConnectionExt as _;

use super::Display;

#[rustfmt::skip]
const KEYSYMS: &[(&str, u32)] = &[
    ("shift", 0xffe1), ("ctrl", 0xffe3), ("alt", 0xffe9), ("enter", 0xff0d), ("return", 0xff0d), ("escape", 0xff1b),
    ("esc", 0xff1b), ("tab", 0xff09), ("backspace", 0xff08), ("delete", 0xffff), ("del", 0xffff), ("insert", 0xff63),
    ("ins", 0xff63), ("home", 0xff50), ("left", 0xff51), ("up", 0xff52), ("right", 0xff53), ("down", 0xff54),
    ("page_up", 0xff55), ("pgup", 0xff55), ("page_down", 0xff56), ("pgdown", 0xff56), ("end", 0xff57), ("space", 0x20),
    ("plus", 0x2b), ("comma", 0x2c), ("minus", 0x2d), ("period", 0x2e), ("slash", 0x2f), ("equal", 0x3d),
];
const BEFORE_F1: u32 = 0xffbd;

#[derive(Clone, Copy)]
pub(in crate::driver) enum Button {
    Left = 1,
    Right = 3,
    WheelDown = 5,
}

impl Display {
    pub fn point_at(&self, point: Point) {
        self.fake(MOTION_NOTIFY_EVENT, 0, point);
    }

    /// Puts the pointer where it lights nothing up.
    pub fn park(&self) {
        self.point_at(Point { x: self.screen.right() - 1.0, y: self.screen.bottom() - 1.0 });
    }

    pub fn hold(&self, button: Button, is_down: bool) {
        self.fake(if is_down { BUTTON_PRESS_EVENT } else { BUTTON_RELEASE_EVENT }, button as u8, Point::default());
    }

    pub fn click(&self, button: Button) {
        self.hold(button, true);
        self.hold(button, false);
    }

    /// Whether there is a key for each part of a name such as `Ctrl+Shift+S`.
    pub fn knows_keys(keys: &str) -> bool {
        keysyms(keys).is_some()
    }

    /// Presses keys together.
    pub fn press(&self, keys: &str) {
        self.strike(keysyms(keys));
    }

    /// Types what the keyboard has keys for.
    pub fn type_text(&self, text: &str) {
        self.strike(text.chars().map(|letter| vec![letter.into()]));
    }

    fn strike(&self, chords: impl IntoIterator<Item = Vec<u32>>) {
        let (first, last) = (self.connection.setup().min_keycode, self.connection.setup().max_keycode);
        let asked = self.connection.get_keyboard_mapping(first, last - first + 1);
        let Some(layout) = asked.ok().and_then(|cookie| cookie.reply().ok()) else { return };
        let key = |keysym: u32, level: usize| {
            let mut keys = layout.keysyms.chunks(layout.keysyms_per_keycode.into());
            keys.position(|levels| levels.get(level) == Some(&keysym)).map(|index| first + index as u8)
        };
        let keys = |keysym: u32| {
            key(keysym, 0).map(|key| vec![key]).or_else(|| Some(vec![key(KEYSYMS[0].1, 0)?, key(keysym, 1)?]))
        };
        for chord in chords {
            let codes = Vec::from_iter(chord.into_iter().filter_map(keys).flatten());
            codes.iter().for_each(|code| self.fake(KEY_PRESS_EVENT, *code, Point::default()));
            codes.iter().rev().for_each(|code| self.fake(KEY_RELEASE_EVENT, *code, Point::default()));
        }
    }

    fn fake(&self, kind: u8, detail: u8, at: Point) {
        let _ =
            self.connection.xtest_fake_input(kind, detail, x11rb::CURRENT_TIME, self.root, at.x as i16, at.y as i16, 0);
    }
}

fn keysyms(keys: &str) -> Option<Vec<u32>> {
    let keysym = |name: &str| match name.as_bytes() {
        [letter] => Some(u32::from(*letter)),
        _ => {
            let function = name.strip_prefix('f').and_then(|number| number.parse().ok()).filter(|number| *number <= 12);
            function.map(|number: u32| BEFORE_F1 + number).or_else(|| Some(KEYSYMS.iter().find(|key| key.0 == name)?.1))
        }
    };
    keys.to_lowercase().replace("++", "+plus").split('+').map(keysym).collect()
}
