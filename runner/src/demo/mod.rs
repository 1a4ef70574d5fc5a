//! Built-in applications, each with a faulty patch.

mod java;
mod web;

use anyhow::Result;

use crate::cli::Toolkit;
use crate::sandbox::Scratch;
use crate::subject;

impl Toolkit {
    pub fn installed() -> Self {
        if subject::java::find().is_ok() { Self::Java } else { Self::Web }
    }
}

pub(crate) struct Versions {
    pub before: String,
    pub after: String,
    pub folder: Scratch,
}

impl Versions {
    pub fn unpack(toolkit: Toolkit) -> Result<Self> {
        let write = match toolkit {
            Toolkit::Java => java::jar,
            Toolkit::Web => web::site,
        };
        let folder = Scratch::new()?;
        let version = |number| write(folder.path(), number).map(|path| path.to_string_lossy().into_owned());
        Ok(Self { before: version("1.0")?, after: version("1.1")?, folder })
    }
}
