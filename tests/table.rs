//! The Markdown tables that the benchmarks and the evaluation print.

use std::fmt::Display;

pub fn head(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), " --- |".repeat(columns.len()));
}

pub fn row(cells: &[&dyn Display]) {
    // Cells hold applications' texts.
    let escaped = |cell: &&dyn Display| cell.to_string().replace('|', "\\|").replace('<', "\\<").replace('\n', " ");
    println!("| {} |", Vec::from_iter(cells.iter().map(escaped)).join(" | "));
}

pub fn share(part: usize, whole: usize) -> String {
    match whole {
        0 => String::new(),
        _ => format!("{part} ({:.0}%)", 100.0 * part as f64 / whole as f64),
    }
}
