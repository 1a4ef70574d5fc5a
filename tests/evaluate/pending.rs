//! This machine's pending updates, on a few of its applications.

use std::fs;

use serde_json::Value;

use crate::lab::Lab;
use crate::table::{head, row};

const ENTRIES: [&str; 4] =
    ["libreoffice-writer.desktop", "org.xfce.mousepad.desktop", "thunderbird.desktop", "vlc.desktop"];

pub fn study(lab: &Lab) {
    let menus = lab.cache.join("menus");
    fs::create_dir_all(menus.join("applications")).unwrap();
    let names = fs::read_dir("/usr/share/applications").unwrap().map(|entry| entry.unwrap().file_name());
    for name in names.filter(|name| !ENTRIES.iter().any(|kept| name == kept)) {
        fs::write(menus.join("applications").join(name), "[Desktop Entry]\nType=Application\nNoDisplay=true\n")
            .unwrap();
    }
    let folder = lab.outputs("pending", &["--coverage", "tasks", "--budget", "20m"], |command| {
        command.args(["check", "--upgrade"]).env("XDG_DATA_DIRS", format!("{}:/usr/share", menus.display()))
    });
    let summary: Value = serde_json::from_slice(&fs::read(folder.join("summary.json")).unwrap()).unwrap();

    head(&["Application", "Its own package", "Updates", "Verdict", "Tasks", "Changed functions that ran"]);
    for one in list(&summary["applications"]) {
        let versions = match [&one["before"], &one["after"]].map(text) {
            [before, after] if before == after => before.to_owned(),
            versions => versions.join(" to "),
        };
        let done = list(&one["tasks"]).iter().filter(|task| task["done"] == true).count();
        let tasks = format!("{done} of {}", list(&one["tasks"]).len());
        let patch = match &one["patch"] {
            Value::Null => "Not followed".to_owned(),
            tally => format!("{} of {}", tally["covered"], tally["total"]),
        };
        row(&[&text(&one["name"]), &versions, &list(&one["packages"]).len(), &text(&one["verdict"]), &tasks, &patch]);
    }
    let hold = Vec::from_iter(list(&summary["hold"]).iter().map(text)).join(", ");
    let hold = if hold.is_empty() { "nothing" } else { &hold };
    let (updates, seconds) = (list(&summary["updates"]).len(), &summary["seconds"]);
    println!("\nWith {updates} updates pending, it took {seconds} s, and said to hold {hold}.");
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
