//! The Markdown tables that the benchmarks and the evaluation print.

use std::fmt::Display;

pub fn head(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), " --- |".repeat(columns.len()));
}

pub fn row(cells: &[&dyn Display]) {
    println!("| {} |", Vec::from_iter(cells.iter().map(escaped)).join(" | "));
}

pub fn share(part: usize, whole: usize) -> String {
    match whole {
        0 => String::new(),
        _ => format!("{part} ({:.0}%)", 100.0 * part as f64 / whole as f64),
    }
}

/// A cell may hold an application's text. In code, only the table's own bar is special.
fn escaped(cell: &&dyn Display) -> String {
    let text = cell.to_string().replace('|', "\\|").replace('\n', " ");
    if text.starts_with('`') { text } else { text.replace('<', "\\<") }
}
