//! Keys, texts and shortcuts.

use anyhow::Result;
use patchwalk_core::state::Action;
use serde_json::json;

use super::Gesture;

/// A key's name, its code, and what it types.
type Key<'a> = (&'a str, u32, &'a str);
pub(super) const ENTER: Key = ("Enter", 13, "\r");
pub(super) const ESCAPE: Key = ("Escape", 27, "");
pub(super) const TAB: Key = ("Tab", 9, "");
pub(super) const UP: Key = ("ArrowUp", 38, "");
pub(super) const DOWN: Key = ("ArrowDown", 40, "");
const END: Key = ("End", 35, "");
const BACKSPACE: Key = ("Backspace", 8, "");

impl Gesture<'_, '_> {
    /// All of the field's text is selected by now.
    pub(super) fn type_over(&mut self, action: Action, typed: &str) -> Result<()> {
        match action {
            Action::Clear => self.press(BACKSPACE),
            _ if action.pastes() => {
                self.visit.call(self.session, "Input.insertText", json!({"text": typed}))?;
                // Many pages check a field when a key is released.
                self.press(END)
            }
            _ => typed.chars().try_for_each(|letter| self.type_letter(letter)),
        }
    }

    /// Such as `Control+Shift+Z`.
    pub(super) fn press_together(&mut self, shortcut: &str) -> Result<()> {
        let (held, name) = shortcut.rsplit_once('+').unwrap_or(("", shortcut));
        let bit = |modifier: &str| match &*modifier.to_lowercase() {
            "alt" => 1,
            "control" | "ctrl" => 2,
            "meta" => 4,
            "shift" => 8,
            _ => 0,
        };
        let modifiers = held.split('+').fold(0, |all, modifier| all | bit(modifier));
        let (key, place, code) = match name.parse::<char>() {
            Ok(letter) => {
                let capital = letter.to_ascii_uppercase();
                let key = if modifiers & 8 == 0 { letter.to_ascii_lowercase() } else { capital };
                (
                    key.to_string(),
                    format!("{}{capital}", if letter.is_ascii_digit() { "Digit" } else { "Key" }),
                    capital.into(),
                )
            }
            Err(_) => {
                let known = [ENTER, ESCAPE, TAB, UP, DOWN, END, BACKSPACE].into_iter().find(|key| key.0 == name);
                (name.to_owned(), name.to_owned(), known.map_or(0, |key| key.1))
            }
        };
        let event = |kind| {
            json!({"type": kind, "key": key, "code": place,
                "windowsVirtualKeyCode": code, "modifiers": modifiers})
        };
        self.visit.send(self.session, "Input.dispatchKeyEvent", event("rawKeyDown"));
        self.visit.call(self.session, "Input.dispatchKeyEvent", event("keyUp")).map(drop)
    }

    fn type_letter(&mut self, letter: char) -> Result<()> {
        let code = if letter.is_ascii_alphanumeric() || letter == ' ' { letter.to_ascii_uppercase().into() } else { 0 };
        self.press((&letter.to_string(), code, &letter.to_string()))?;
        self.pause()
    }

    pub(super) fn press(&mut self, (key, code, typed): Key<'_>) -> Result<()> {
        let place = if key.chars().count() > 1 { key } else { "" };
        let event =
            |kind| json!({"type": kind, "key": key, "code": place, "windowsVirtualKeyCode": code, "text": typed});
        self.visit.send(
            self.session,
            "Input.dispatchKeyEvent",
            event(if typed.is_empty() { "rawKeyDown" } else { "keyDown" }),
        );
        self.visit.call(self.session, "Input.dispatchKeyEvent", event("keyUp")).map(drop)
    }
}
