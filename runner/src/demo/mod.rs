//! Built-in applications, each with a faulty patch.

mod java;
mod web;

use anyhow::Result;
use clap::ValueEnum;

use crate::sandbox::Scratch;
use crate::subject;

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Toolkit {
    /// A Swing application
    Java,
    /// A web page, which needs only Chromium
    Web,
}

pub(crate) struct Versions {
    pub before: String,
    pub after: String,
    _folder: Scratch,
}

impl Versions {
    pub fn unpack(toolkit: Option<Toolkit>) -> Result<Self> {
        let installed = || if subject::java::find().is_ok() { Toolkit::Java } else { Toolkit::Web };
        let write = match toolkit.unwrap_or_else(installed) {
            Toolkit::Java => java::jar,
            Toolkit::Web => web::site,
        };
        let folder = Scratch::new()?;
        let version = |number| write(folder.path(), number).map(|path| path.to_string_lossy().into_owned());
        Ok(Self { before: version("1.0")?, after: version("1.1")?, _folder: folder })
    }
}
