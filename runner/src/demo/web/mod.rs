//! The web demo, Corner Shop.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

pub(super) fn site(folder: &Path, version: &str) -> Result<PathBuf> {
    let site = folder.join(format!("shop-{version}"));
    let page = include_str!("index.html").replace(r#"data-version="1.0""#, &format!(r#"data-version="{version}""#));
    fs::create_dir(&site)?;
    fs::write(site.join("index.html"), page)?;
    fs::write(site.join("shop.js"), include_str!("shop.js"))?;
    Ok(site)
}
