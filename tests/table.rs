//! Markdown tables, and plots in Mermaid.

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

/// Each bar is a name, a part and a whole.
pub fn plot_shares(title: &str, bars: impl IntoIterator<Item = (&'static str, usize, usize)>) {
    let bars = bars.into_iter().filter(|(.., whole)| *whole > 0);
    let (names, shares): (Vec<_>, Vec<_>) = bars.map(|(name, part, whole)| (name, 100 * part / whole)).unzip();
    println!(
        "\n```mermaid\nxychart-beta horizontal\n  x-axis {names:?}\n  y-axis {title:?} 0 --> 100\n  bar {shares:?}\n```"
    );
}
