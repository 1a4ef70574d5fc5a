//! Which screen an address shows.

use super::words::has_digit;

/// Stands in a route for the part of an address that names a record.
pub const ANY_RECORD: &str = "#";

/// The screen that an address shows, whichever record it is about.
pub fn route(address: &str) -> String {
    let (path, fragment) = address.split_once('#').unwrap_or((address, ""));
    let parts = [path, if is_a_route(fragment) { fragment } else { "" }];
    let route = parts.map(|part| without_numbers(part.split('?').next().unwrap_or_default())).concat();
    route.trim_end_matches("index.html").trim_end_matches('/').to_owned() + "/"
}

/// Whether an address names a place within a page.
pub fn has_an_anchor(address: &str) -> bool {
    address.split_once('#').is_some_and(|(_, fragment)| !is_a_route(fragment))
}

/// The names and values in an address's query.
pub fn parameters(address: &str) -> impl Iterator<Item = (&str, &str)> {
    let query = address.split_once('?').map_or("", |(_, query)| query);
    query.split('&').filter_map(|pair| pair.split_once('='))
}

fn is_a_route(fragment: &str) -> bool {
    fragment.starts_with(['/', '!'])
}

fn without_numbers(path: &str) -> String {
    // A page's file is one screen, whatever its name.
    let is_record = |part: &str| has_digit(part) && !part.ends_with(".html");
    path.split('/').map(|part| if is_record(part) { ANY_RECORD } else { part }).collect::<Vec<_>>().join("/")
}
