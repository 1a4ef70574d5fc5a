//! How many functions real updates change, and how long it takes to find them.

use std::time::Instant;

use serde_json::Value;

use crate::lab::{Lab, in_the_corpus, output_of};
use crate::table::{head, row};

pub fn study(lab: &Lab) {
    head(&["Update", "Changed files", "Changed and new functions", "Seconds"]);
    for name in &lab.applications {
        let (mut command, began) = (lab.program(), Instant::now());
        let printed =
            output_of(command.args(["changes", "before", "after", "--json"]).current_dir(in_the_corpus(name)));
        let seconds = format!("{:.1}", began.elapsed().as_secs_f64());
        let changes: Value = serde_json::from_str(&printed).unwrap();
        let [files, functions] = ["files", "changes"].map(|list| changes[list].as_array().unwrap().len());
        row(&[name, &files, &functions, &seconds]);
    }
}
