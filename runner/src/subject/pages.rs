//! A folder of pages, or one page, that Patchwalk serves.

use std::fs::File;
use std::path::{Component, Path};

use anyhow::{Result, bail};
use url::Url;

use super::{file_name, kind, tree};
use crate::failure::Failure;
use crate::sandbox;
use crate::site::{Folder, find_index};

const DEFAULT_URL: &str = "http://app.localhost/";

pub(super) fn start_url(given: Option<&Url>) -> Result<Url> {
    let mut url = given.cloned().map_or_else(|| Url::parse(DEFAULT_URL), Ok)?;
    if !url.path().ends_with('/') && !kind::is_page(Path::new(url.path())) {
        url.set_path(&format!("{}/", url.path()));
    }
    Ok(url)
}

pub(super) fn open(given: &Path, start: &Url) -> Result<Folder> {
    let index = find_index(given);
    let page = index.as_deref().unwrap_or(given);
    let unreadable = |error| Failure::new(format!("cannot read {}: {error}", page.display()), "check its permissions");
    let real_page = File::open(page).and_then(|_| page.canonicalize()).map_err(unreadable)?;
    if index.is_none() {
        let root = real_page.parent().filter(|folder| sandbox::belongs_to(folder, &real_page)).map(Path::to_owned);
        return Ok(Folder::new(root, real_page, start));
    }
    let root = tree::resolve(given)?;
    if !real_page.starts_with(&root) {
        let help = "copy the folder with `cp -rL`, or give the page itself";
        bail!(Failure::new(format!("{} is a link that leads out of its folder", page.display()), help));
    }
    Ok(Folder::new(Some(root), real_page, start))
}

/// The path as typed, since both sides' folders are often called `dist`, unless it tells of this machine.
pub(super) fn label(given: &Path) -> String {
    if given.components().all(|part| matches!(part, Component::Normal(_))) {
        return given.components().as_path().display().to_string();
    }
    file_name(&given.canonicalize().unwrap_or_default())
}
