//! Knows secrets by their looks.

use std::ops::Range;

use patchwalk_core::state::words::has_digit;

/// How the keys of well-known services begin. `eyJ` is JSON in Base64: a JWT, or a signed cookie.
#[rustfmt::skip]
const PREFIXES: &[&str] = &[
    "eyJ", "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "sk-", "sk_live_", "sk_test_", "rk_live_",
    "whsec_", "xoxa-", "xoxb-", "xoxp-", "xoxr-", "AKIA", "ASIA", "AIza", "ya29.", "SG.", "npm_", "pypi-", "hf_", "hvs.",
];
const SHORTEST_KEY: usize = 20;
const SHORTEST_CREDENTIAL: usize = 8;
const SHORTEST_HEXADECIMAL: usize = 32;
/// Random letters change between digits, capitals and small ones about twice as often as this.
const LETTERS_FOR_A_CHANGE: usize = 5;

/// Where a text has what can only be a secret.
pub(super) fn find(text: &str) -> Vec<Range<usize>> {
    let (mut found, mut last) = (private_keys(text), "");
    for (start, run) in pieces(text, |letter| !letter.is_ascii_alphanumeric() && !"._-".contains(letter)) {
        let run = run.trim_end_matches('.');
        let is_no_word = |run: &str| has_digit(run) || run.chars().skip(1).filter(char::is_ascii_uppercase).count() > 2;
        let is_announced = ["bearer", "basic"].iter().any(|scheme| last.eq_ignore_ascii_case(scheme));
        if is_announced && text[..start].ends_with(' ') {
            let value = text[start..].split(|letter: char| !is_of_a_token(letter)).next().unwrap_or_default();
            found.extend((value.len() >= SHORTEST_CREDENTIAL && is_no_word(value)).then(|| start..start + value.len()));
        } else if run.len() >= SHORTEST_KEY && PREFIXES.iter().any(|prefix| run.starts_with(prefix)) && is_no_word(run)
        {
            found.push(start..start + run.len());
        }
        last = run;
    }
    found
}

fn private_keys(text: &str) -> Vec<Range<usize>> {
    let markers = Vec::from_iter(text.match_indices("PRIVATE KEY-----"));
    // A text that was cut has no second marker.
    markers.chunks(2).map(|pair| pair[0].0 + pair[0].1.len()..pair.get(1).map_or(text.len(), |end| end.0)).collect()
}

/// Whether a machine has made this up. It may be a token, or the harmless id of a record.
pub(super) fn is_random(value: &str) -> bool {
    let letters = value.bytes().filter(u8::is_ascii_alphanumeric);
    let length = letters.clone().count();
    if length < SHORTEST_KEY || !value.chars().all(|letter| is_of_a_token(letter) || letter == ':') {
        return false;
    }
    let pairs = || value.as_bytes().windows(2).filter(|pair| pair.iter().all(u8::is_ascii_alphanumeric));
    let with_digits = pairs().filter(|pair| pair[0].is_ascii_digit() != pair[1].is_ascii_digit()).count();
    let with_capitals = pairs().filter(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase()).count();
    let is_hexadecimal = length >= SHORTEST_HEXADECIMAL && letters.clone().all(|letter| letter.is_ascii_hexdigit());
    is_hexadecimal || (with_digits > 1 && (with_digits + with_capitals) * LETTERS_FOR_A_CHANGE >= length)
}

fn is_of_a_token(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "+/=._~-".contains(letter)
}

/// The parts of a text between separators, each with where it starts. None is empty.
pub(super) fn pieces(text: &str, separates: impl Fn(char) -> bool) -> impl Iterator<Item = (usize, &str)> {
    let parts = text.split(separates).filter(|part| !part.is_empty());
    parts.map(move |part| (part.as_ptr().addr() - text.as_ptr().addr(), part))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn random_letters_are_told_from_names_and_dates() {
        for made_up in ["550e8400-e29b-41d4-a716-446655440000", "q7Zp0LxV3mTn8RbK2wYc", "c3x9ab-5f0e1d2c3b4a69788796a5"]
        {
            assert!(is_random(made_up), "{made_up}");
        }
        for name in ["release-notes-2024-01-15-final", "getUserByIdAndNameV2", "2026-12-31T09:03:12.000000Z", "3f9a1c"]
        {
            assert!(!is_random(name), "{name}");
        }
    }
}
