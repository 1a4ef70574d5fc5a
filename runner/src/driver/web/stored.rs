//! What a site keeps in local storage. That is its home: what users bring from the old version to the new one.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use patchwalk_core::state::{Incident, IncidentKind};

use crate::sandbox::Scratch;
use crate::site::{Site, Storage, StoredOrigin};

const FILE: &str = "local-storage.json";

#[derive(Default)]
pub(super) struct Stored(BTreeMap<String, String>);

impl Stored {
    /// Says so if a step has stored something.
    pub fn follow(&mut self, entries: BTreeMap<String, String>) -> Option<Incident> {
        (std::mem::replace(&mut self.0, entries) != self.0)
            .then(|| Incident::new(IncidentKind::Settings, "local storage", ""))
    }

    pub fn leave(&self) -> Result<Scratch> {
        let home = Scratch::new()?;
        fs::write(home.path().join(FILE), serde_json::to_vec(&Vec::from_iter(&self.0))?)?;
        Ok(home)
    }
}

/// What a browser begins with: the user's storage state, and over it what an earlier launch has left in `home`.
pub(super) fn inherited(given: &Storage, home: Option<&Path>, site: &Site) -> Result<Storage> {
    let mut storage = given.clone();
    if let Some(home) = home {
        let origin = site.url.origin().ascii_serialization();
        storage.origins.retain(|other| other.origin != origin);
        storage
            .origins
            .push(StoredOrigin { origin, local_storage: serde_json::from_slice(&fs::read(home.join(FILE))?)? });
    }
    Ok(storage)
}
