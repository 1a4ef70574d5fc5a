//! Takes tokens and passwords out of what an application sends, shows and logs.
//!
//! A mark takes the place of each, so that a secret which is no longer sent is still a difference.

use std::borrow::Cow;
use std::ops::Range;

use patchwalk_core::state::words::has_digit;
use patchwalk_core::state::{Action, Key};
use percent_encoding::percent_decode_str;

use super::names::Secrecy;
use super::shapes::{self, is_random, pieces};

pub(crate) const MARK: &str = "(a token)";
/// Begins the mark of what may as well be a record's id. It ends with a short hash, so that it is still compared.
const HASHED: &str = "(token ";
const SHORTEST_TOKEN: usize = 12;
const SHORTEST_MIXED_TOKEN: usize = 6;
const SHORTEST_PASSWORD: usize = 3;
const LONGEST_NAME: usize = 64;
/// How many addresses within one another are looked into.
const DEPTH: usize = 3;
/// What a program sends when it has lost a value.
const NOTHING: [&str; 9] = ["null", "undefined", "true", "false", "nan", "none", "[object object]", "{}", "[]"];
/// What the page's script types into a field for a password.
const SAMPLE_PASSWORD: &str = "Xq7-walk-Tz49";

/// A part of a text, and what takes its place.
pub(super) type Cut = (Range<usize>, String);

/// The value of a request's field or header. It may be JSON.
pub(crate) fn field<'a>(name: &str, value: &'a str) -> Cow<'a, str> {
    let bare = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(value);
    by_name(name, bare).or_else(|| is_random(bare).then(|| hashed(bare))).map_or_else(|| logged(value), Cow::from)
}

/// Whether this value would give itself away wherever else it turned up.
pub(crate) fn is_telling(name: &str, value: &str) -> bool {
    let is_mixed = has_digit(value) && value.contains(char::is_alphabetic) && !value.contains(char::is_whitespace);
    is_mixed && value.len() >= SHORTEST_TOKEN && by_name(name, value).as_deref() == Some(MARK)
}

/// An address, whole or from its path on.
pub(crate) fn address(address: &str) -> Cow<'_, str> {
    apply(address, [in_an_address(address, DEPTH), by_shape(address)].concat())
}

/// A widget's text. "Password: required" is a message there, so only addresses and shapes count.
pub(crate) fn shown(text: &str) -> Cow<'_, str> {
    apply(text, [in_addresses(text), by_shape(text)].concat())
}

/// What was written for a machine or for a developer: an exception, a log, a file, a request's body.
pub(crate) fn logged(text: &str) -> Cow<'_, str> {
    apply(text, cuts_in_a_log(text))
}

pub(super) fn cuts_in_a_log(text: &str) -> Vec<Cut> {
    [in_addresses(text), in_assignments(text), by_shape(text)].concat()
}

/// Of cuts that overlap, the first one's mark stands for all.
pub(super) fn apply(text: &str, mut cuts: Vec<Cut>) -> Cow<'_, str> {
    if cuts.is_empty() {
        return text.into();
    }
    cuts.sort_by_key(|(range, _)| range.start);
    let (mut kept, mut end) = (String::new(), 0);
    for (range, mark) in cuts {
        if range.start >= end {
            kept.extend([&text[end..range.start], &mark]);
        }
        end = end.max(range.end);
    }
    (kept + &text[end..]).into()
}

/// The mark for a value, if its name and its length make it a secret.
fn by_name(name: &str, value: &str) -> Option<String> {
    let (length, is_one_word) = (value.len(), !value.contains(char::is_whitespace));
    if length < SHORTEST_PASSWORD || is_harmless(value) {
        return None;
    }
    let is_secret = match Secrecy::of(name)? {
        Secrecy::Password => true,
        _ if is_a_version(value) => false,
        Secrecy::Token => {
            is_one_word && (length >= SHORTEST_TOKEN || (length >= SHORTEST_MIXED_TOKEN && has_digit(value)))
        }
        Secrecy::Possible => {
            return (is_one_word && length >= SHORTEST_TOKEN && has_digit(value)).then(|| hashed(value));
        }
    };
    is_secret.then(|| MARK.to_owned())
}

/// As in `dbus-user-session=1.14.10-1~deb12u2`.
fn is_a_version(value: &str) -> bool {
    let parts = Vec::from_iter(value.split(['.', ':', '-', '+', '~']));
    let is_a_number = |part: &&str| part.parse::<u16>().is_ok();
    parts.len() > 2 && parts[..2].iter().all(is_a_number) && parts.iter().all(|part| part.len() < SHORTEST_TOKEN)
}

/// Whether it is a mark already, the lack of a value, or a text that Patchwalk has typed.
fn is_harmless(value: &str) -> bool {
    ["(a", HASHED.trim_end(), "${"].iter().any(|mark| value.starts_with(mark))
        || NOTHING.iter().any(|word| value.eq_ignore_ascii_case(word))
        || SAMPLE_PASSWORD.starts_with(value)
        || value.starts_with(SAMPLE_PASSWORD)
        || Action::ALL.iter().any(|action| action.text() == value)
}

/// Too few digits to tell anything of a long value. They are decimal, since a word with a digit counts as data.
fn hashed(value: &str) -> String {
    format!("{HASHED}{:06})", Key::of(value).0 % 1_000_000)
}

fn by_shape(text: &str) -> Vec<Cut> {
    shapes::find(text).into_iter().map(|range| (range, MARK.to_owned())).collect()
}

fn shifted(cuts: Vec<Cut>, by: usize) -> impl Iterator<Item = Cut> {
    cuts.into_iter().map(move |(range, mark)| (range.start + by..range.end + by, mark))
}

fn in_addresses(text: &str) -> Vec<Cut> {
    let words = pieces(text, |letter| letter.is_whitespace() || "\"'<>".contains(letter));
    let addresses = words.filter(|(_, word)| word.contains("://") || (word.contains(['?', '#']) && word.contains('=')));
    addresses.flat_map(|(start, word)| shifted(in_an_address(word, DEPTH), start)).collect()
}

fn in_an_address(address: &str, depth: usize) -> Vec<Cut> {
    let (mut cuts, mut path_start) = (Vec::new(), 0);
    if let Some(start) = address.find("://").filter(|end| !address[..*end].contains('?')).map(|end| end + 3) {
        let authority = address[start..].split(['/', '?', '#']).next().unwrap_or_default();
        let user = authority.rsplit_once('@').map(|(user, _)| user);
        let user = user.filter(|user| !is_harmless(user) && (user.contains(':') || user.len() >= SHORTEST_TOKEN));
        cuts.extend(user.map(|user| (start..start + user.len(), MARK.to_owned())));
        path_start = start + authority.len();
    }
    for (start, part) in pieces(&address[path_start..], |letter| "?&#;".contains(letter)) {
        let own = match part.split_once('=').filter(|(name, _)| !name.contains('/')) {
            Some((name, value)) => {
                Vec::from_iter(parameter(name, value, depth).map(|mark| (name.len() + 1..part.len(), mark)))
            }
            None => in_a_path(part),
        };
        cuts.extend(shifted(own, path_start + start));
    }
    cuts
}

fn parameter(name: &str, value: &str, depth: usize) -> Option<String> {
    let [name, value] = [name, value].map(|text| percent_decode_str(text).decode_utf8_lossy());
    // An address to come back to has parameters of its own.
    let within = || {
        let is_an_address = depth > 0 && value.contains(['/', '?']);
        let cuts =
            [if is_an_address { in_an_address(&value, depth - 1) } else { Vec::new() }, by_shape(&value)].concat();
        (!cuts.is_empty()).then(|| apply(&value, cuts).into_owned())
    };
    by_name(&name, &value).or_else(within).or_else(|| is_random(&value).then(|| hashed(&value)))
}

fn in_a_path(path: &str) -> Vec<Cut> {
    let (mut cuts, mut last) = (Vec::new(), "");
    for (start, segment) in pieces(path, |letter| letter == '/') {
        // A build puts a hash into the names of its files, and a stack trace puts the line after them.
        let extension = segment.rsplit_once('.').and_then(|(_, end)| end.split(':').next());
        let is_a_file = extension.is_some_and(|end| end.len() <= 5 && end.starts_with(char::is_lowercase));
        let is_named = segment.len() >= SHORTEST_TOKEN && has_digit(segment) && Secrecy::of(last).is_some();
        if !is_a_file && !is_harmless(segment) && (is_named || is_random(segment)) {
            cuts.push((start..start + segment.len(), hashed(segment)));
        }
        last = segment;
    }
    cuts
}

/// The values in `name=value`, `name: value`, `"name": "value"` and `<name>value<`, also within a JSON string.
fn in_assignments(text: &str) -> Vec<Cut> {
    let (mut cuts, mut done) = (Vec::new(), 0);
    for (at, sign) in text.match_indices(['=', ':', '>']) {
        let name = name_before(&text[done.min(at)..at]);
        if Secrecy::of(name).is_none() {
            continue;
        }
        let rest = text[at + 1..].trim_start_matches([' ', '\t']);
        let (start, is_spaced) = (text.len() - rest.len(), text.len() - rest.len() > at + 1);
        let quote = ["\\\"", "\"", "'"].into_iter().find(|quote| rest.starts_with(quote));
        if quote.is_some_and(|quote| ends_a_caption(&text[..at], quote, &rest[quote.len()..])) {
            continue;
        }
        let value = match quote {
            Some(quote) => quote.len()..quote.len() + length_of_quoted(&rest[quote.len()..], quote),
            None if sign == ">" => 0..rest.find(['<', '\n']).unwrap_or(rest.len()),
            None => {
                0..rest.find(|letter: char| letter.is_whitespace() || "&,;\"'<}".contains(letter)).unwrap_or(rest.len())
            }
        };
        done = start + value.end;
        let value = start + value.start..done;
        // As in "Wrong password: try again", or a frame such as `at check (token.js:12:345)`.
        let words = &text[value.clone()];
        let is_prose = quote.is_none() && is_spaced && !has_digit(words) && words.len() < SHORTEST_TOKEN;
        let is_a_place = sign == ":" && quote.is_none() && !is_spaced && !words.contains(char::is_alphabetic);
        cuts.extend(by_name(name, words).filter(|_| !is_prose && !is_a_place).map(|mark| (value, mark)));
    }
    cuts
}

/// As the second quote of `text field "Password:", …` does, which begins no value.
fn ends_a_caption(front: &str, quote: &str, back: &str) -> bool {
    let near = &front[front.floor_char_boundary(front.len().saturating_sub(LONGEST_NAME))..];
    let is_open = near.rsplit_once(quote).is_some_and(|(earlier, name)| !name.is_empty() && earlier.ends_with(' '));
    is_open && back.chars().next().is_none_or(|next| next.is_whitespace() || ",.;)".contains(next))
}

fn name_before(text: &str) -> &str {
    let tail = text[text.floor_char_boundary(text.len().saturating_sub(LONGEST_NAME))..]
        .trim_end_matches(['"', '\'', '\\', ' ']);
    let front = tail.trim_end_matches(|letter: char| letter.is_alphanumeric() || "_-[]".contains(letter));
    // A closing tag, a frame's class and an exception's own name announce no value.
    let is_other = front.ends_with("</") || ["Exception", "Error"].iter().any(|end| tail.ends_with(end));
    if is_other { "" } else { &tail[front.len()..] }
}

fn length_of_quoted(text: &str, quote: &str) -> usize {
    let mut ends = text.match_indices(quote).map(|(end, _)| end);
    ends.find(|end| !text[..*end].ends_with('\\')).unwrap_or(text.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    const JWT: &str = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmF0dXJl";
    const RANDOM: &str = "q7Zp0LxV3mTn8RbK2wYc";

    #[test]
    fn a_field_loses_its_secret_but_not_the_lack_of_one() {
        for (name, value) in [("password", "\"a b c\""), ("sid", "abc123"), ("data", JWT), ("id", RANDOM)] {
            assert!(field(name, value).contains("token"), "{name}");
        }
        let kept = [("password", "\"\""), ("jwt", "undefined"), ("session", "3"), ("key", "name"), ("pin", "sample")];
        for (name, value) in kept.into_iter().chain([("password", SAMPLE_PASSWORD), ("signature", "Best wishes, Ada")])
        {
            assert_eq!(field(name, value), value);
        }
    }

    #[test]
    fn a_quoted_caption_announces_no_value() {
        let message = "the nearest: text field \"Password:\"\n  help: check the steps";
        assert_eq!(logged(message), message);
        assert!(!logged(r#"sh -c "PASSWORD="hunter2"#).contains("hunter2"));
    }

    #[test]
    fn what_may_be_a_records_id_is_still_compared() {
        assert_ne!(field("id", RANDOM), field("id", &RANDOM.replace('q', "r")));
        assert_eq!(field("token", RANDOM), field("token", &RANDOM.replace('q', "r")));
    }

    #[test]
    fn no_place_in_an_address_or_a_log_keeps_one() {
        for form in [
            "https://ada:@@@host/",
            "/cart;jsessionid=@@?x=1",
            "/login?next=%2Fhome%3Faccess_token%3D@@",
            "https://host/#/session/@@/edit",
            "https://host/file?X-Amz-Signature=@@&a=1",
        ] {
            assert!(!address(&form.replacen("@@", "madeup1234567", 1)).contains("madeup"), "{form}");
        }
        for form in [
            r#"42["login",{"user":"ada","password":"@@ \" @@"}]"#,
            r#"{"body":"{\"secret\":\"@@\"}"}"#,
            r#"mutation { login(password: "@@") }"#,
            "<wsse:Password>@@</wsse:Password>",
            "Authorization: Bearer @@",
            "X-Api-Key: @@",
            "cannot open jdbc:mysql://db/main?password=@@",
            "-----BEGIN RSA PRIVATE KEY-----\n@@\n",
        ] {
            assert!(!logged(&form.replace("@@", "madeup1234567")).contains("madeup"), "{form}");
        }
    }

    #[test]
    fn messages_and_frames_stay_as_they_are() {
        for text in [
            "Wrong password: try again",
            "Downloading dbus-user-session=1.14.10-1~deb12u2",
            "TokenError: expired1 at check (token.js:12:345)",
            "at save (http://a/assets/index-3f9a1c0b7d2e4f6a8b1c.js:3:9)",
            "Basic information about sk-learn-and-other-tools",
            "https://example.com/notes/release-notes-2024-01-15?page=2&state=open",
        ] {
            assert_eq!(logged(text), text);
        }
        assert_eq!(shown("password=required"), "password=required");
    }

    #[test]
    fn damaged_log_never_keeps_a_whole_token() {
        let clean =
            format!(r#"é GET https://a:b@c/{RANDOM}?next=%2F%3Fsig%3D1a2b3c Bearer {JWT} {{"pwd": "é"}} <pin>123<"#);
        crate::damage::check(&clean, |text| {
            let text = format!("{text} {JWT}");
            assert!([logged(&text), shown(&text), address(&text)].iter().all(|kept| !kept.ends_with(JWT)));
        });
    }
}
