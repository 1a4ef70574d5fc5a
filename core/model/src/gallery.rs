//! Screenshots of the two sides at the steps where they differed. They illustrate findings, and decide nothing.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};

use crate::geometry::Rect;
use crate::state::{Key, Pair, WidgetKey};
use crate::trace::At;

/// One side's screen.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Photo {
    /// The part of the screen that it shows.
    pub area: Rect,
    /// A bundle keeps it in an entry of its own.
    #[serde(skip)]
    pub png: Arc<[u8]>,
}

impl Photo {
    pub fn url(&self) -> String {
        format!("data:image/png;base64,{}", STANDARD.encode(&self.png))
    }
}

/// A difference that a screenshot was taken for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Motif {
    /// The same for each occurrence of one difference with the same values.
    pub key: Key,
    pub widget: WidgetKey,
    /// Where the widget is on each screen.
    pub outlines: Pair<Option<Rect>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Screenshot {
    pub at: At,
    pub photos: Pair<Option<Photo>>,
    pub motifs: Vec<Motif>,
}

/// Names one motif of one screenshot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Illustration {
    pub at: At,
    pub motif: Key,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Gallery(pub Vec<Screenshot>);

impl Gallery {
    pub fn motifs(&self) -> impl Iterator<Item = (At, &Motif)> {
        self.0.iter().flat_map(|screenshot| screenshot.motifs.iter().map(|motif| (screenshot.at, motif)))
    }

    pub fn find(&self, illustration: Illustration) -> Option<(&Screenshot, &Motif)> {
        let screenshot = self.0.iter().find(|screenshot| screenshot.at == illustration.at)?;
        Some((screenshot, screenshot.motifs.iter().find(|motif| motif.key == illustration.motif)?))
    }

    /// Leaves only what these illustrations need.
    pub fn keep(&mut self, used: &[Illustration]) {
        for Screenshot { at, motifs, .. } in &mut self.0 {
            motifs.retain(|motif| used.contains(&Illustration { at: *at, motif: motif.key }));
        }
        self.0.retain(|screenshot| !screenshot.motifs.is_empty());
    }
}
