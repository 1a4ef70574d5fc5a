//! `replay.html`: both screens after each step of a replay, on a page that follows it as it runs.
//!
//! The applications stay on their own displays: one that is shown on the user's could read every key pressed there.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Once;
use std::time::Duration;
use std::{env, thread};

use anyhow::Result;
use patchwalk_core::Finding;
use patchwalk_core::gallery::Photo;
use patchwalk_core::present::escape::html as escape;
use patchwalk_core::present::wording;
use patchwalk_core::state::words::capitalise;
use patchwalk_core::state::{Pair, Side};

use super::{Folder, REPLAY};

/// Time to take a step in, and for the page to load again.
const PAUSE: Duration = Duration::from_millis(1200);
const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="color-scheme" content="light dark">
<title>Patchwalk replay</title>
<style>
body { font: 16px system-ui, sans-serif; margin: 2rem; }
section { display: grid; grid-template-columns: 1fr 1fr; gap: 0 1rem; }
h2 { grid-column: span 2; font-size: 1.1rem; }
figure { margin: 0; }
img { max-width: 100%; border: 1px solid gray; }
</style>"#;

pub(crate) struct Watch {
    folder: Folder,
    title: String,
    steps: Vec<String>,
}

impl Watch {
    pub fn begin(folder: &Path, finding: &Finding) -> Result<Self> {
        static OPENING: Once = Once::new();
        let watch = Self { folder: Folder::lock(folder, &[])?, title: escape(&finding.title), steps: Vec::new() };
        watch.folder.require_room_for(&[REPLAY])?;
        watch.write("<p>Starting…</p>", true)?;
        if has_audience() {
            // Without a browser there is still the page, whose path is printed.
            OPENING.call_once(|| {
                drop(
                    Command::new("xdg-open")
                        .arg(folder.join(REPLAY))
                        .stdout(Stdio::null())
                        .stderr(Stdio::null())
                        .spawn(),
                )
            });
        }
        Ok(watch)
    }

    pub fn show(&mut self, words: Option<&str>, screens: Pair<Option<Photo>>) -> Result<()> {
        let figures = Side::BOTH.map(|side| {
            let picture = match &screens[side] {
                Some(photo) => format!(r#"<img alt="Its screen" src="{}">"#, photo.url()),
                None => "<p>There is no screen to show.</p>".to_owned(),
            };
            format!("<figure><figcaption>{}</figcaption>{picture}</figure>", wording::side(side))
        });
        let heading = words.map_or_else(
            || "At the start".to_owned(),
            |words| format!("{}. {}", self.steps.len(), escape(&capitalise(words))),
        );
        self.steps.push(format!("<section><h2>{heading}</h2>{}</section>", figures.concat()));
        self.write(&self.steps[self.steps.len() - 1], true)?;
        if has_audience() {
            thread::sleep(PAUSE);
        }
        Ok(())
    }

    pub fn end(self, conclusion: &str) -> Result<PathBuf> {
        self.write(&format!("<p>{}</p>\n{}", escape(conclusion), self.steps.join("\n")), false)
    }

    fn write(&self, body: &str, is_live: bool) -> Result<PathBuf> {
        let refresh = if is_live { r#"<meta http-equiv="refresh" content="1">"# } else { "" };
        Ok(self.folder.save(REPLAY, format!("{HEAD}{refresh}\n<h1>{}</h1>\n{body}\n", self.title).as_bytes())?)
    }
}

fn has_audience() -> bool {
    io::stdout().is_terminal() && ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| env::var_os(name).is_some())
}
