//! An installed tree, started by `--run`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::{APP, Installed, Program, Release, file_name};
use crate::failure::Failure;
use crate::sandbox::{self, View};
use crate::site::find_index;

/// Where bundlers put what they build.
const BUILD_FOLDERS: &[&str] = &["dist", "build", "out", "_site", "public", "www"];

pub(super) fn prepare(folder: &Path, run: Option<&str>) -> Result<Installed> {
    let Some(run) = run else { bail!(nothing_to_start(folder)) };
    let real = resolve(folder)?;
    let mut view = View::default();
    view.show_at(&real, Path::new(APP));
    view.working_folder = Some(APP.into());
    view.environment.insert("APP", APP.into());
    let program = Program { command: run.to_owned(), view };
    Ok(Installed { label: file_name(&real), program, release: Release::of_folder(&real), remark: None, unpacked: None })
}

/// The folder's real path, if it can be one application's own.
pub(super) fn resolve(folder: &Path) -> Result<PathBuf> {
    let real = folder.canonicalize()?;
    if sandbox::is_too_broad(&real) {
        bail!(Failure::new(
            format!("{} holds far more than an application, so the sandbox will not show it", folder.display()),
            "put the application in a folder of its own",
        ));
    }
    Ok(real)
}

fn nothing_to_start(folder: &Path) -> Failure {
    let built = BUILD_FOLDERS.iter().find(|name| find_index(&folder.join(name)).is_some());
    let pages = match built {
        Some(name) => format!("its {name}/ has an index.html, so give that folder (with --git: --dir {name})"),
        None => "give the folder of a web application's built index.html".to_owned(),
    };
    Failure::new(
        format!("{} is a folder with no index.html, and nothing says how to start what is in it", folder.display()),
        format!(
            "{pages}; or add --run with a command to run inside it, such as --run 'java -jar app.jar', or \
             --run 'npm start' --url http://localhost:3000/"
        ),
    )
}
