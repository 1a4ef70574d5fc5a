//! Markdown tables.

use std::fmt::Display;

pub fn head(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), " --- |".repeat(columns.len()));
}

pub fn row(cells: &[&dyn Display]) {
    println!("| {} |", Vec::from_iter(cells.iter().map(|cell| cell.to_string().replace('|', "\\|"))).join(" | "));
}

pub fn share(part: usize, whole: usize) -> String {
    match whole {
        0 => String::new(),
        _ => format!("{part} ({:.0}%)", 100.0 * part as f64 / whole as f64),
    }
}
