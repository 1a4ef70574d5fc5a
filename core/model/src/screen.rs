//! What a driver can tell of its screen. None of it is stored.

use serde::{Deserialize, Serialize};

use crate::geometry::Rect;

/// Two that are equal need no decoding.
#[derive(PartialEq)]
pub struct Capture {
    pub area: Rect,
    pub pixels: Encoded,
}

#[derive(PartialEq)]
pub enum Encoded {
    Png(Vec<u8>),
    /// Four bytes a pixel: blue, green, red and an unused one.
    Bgrx(Vec<u8>),
}

/// Where one widget is drawn. A widget without one is drawn as part of its parent.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Area {
    pub path: Vec<usize>,
    pub rect: Rect,
    /// Something else lies over a part of it.
    pub is_obscured: bool,
    /// It shows a secret, or what the user has said to ignore.
    pub is_private: bool,
}
