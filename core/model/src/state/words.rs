//! Ways of reading an application's text, and of quoting it.

use super::Meaning;

const QUOTE_LIMIT: usize = 60;
const LIST_LIMIT: usize = 8;
/// A soft hyphen, spaces of no width, and marks of direction.
const INVISIBLE: [char; 6] = ['\u{ad}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{feff}'];

pub fn has_digit(text: &str) -> bool {
    text.chars().any(char::is_numeric)
}

/// With single spaces in the place of all white space.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The text without the words that tend to change as the application runs: counts, times, versions.
pub fn skeleton(text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().map(|word| if has_digit(word) { "#" } else { word }).collect();
    words.join(" ")
}

/// The text with a `0` in the place of each run of digits.
pub fn form(text: &str) -> String {
    let mut letters: Vec<_> = text.chars().map(|letter| if letter.is_numeric() { '0' } else { letter }).collect();
    letters.dedup_by(|a, b| *a == '0' && *b == '0');
    letters.into_iter().collect()
}

/// The text without letter case and punctuation, so that "Save As…" equals "Save as...".
pub fn plain(text: &str) -> String {
    let lower = text.to_lowercase();
    let words: Vec<_> = lower.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    // Buttons such as "+" and "-" have nothing but punctuation.
    if words.is_empty() { lower.trim().to_owned() } else { words.join(" ") }
}

/// Whether two texts differ in nothing that can be seen.
pub fn look_alike(one: &str, other: &str) -> bool {
    let visible = |text: &str| one_line(&text.replace(INVISIBLE, ""));
    visible(one) == visible(other)
}

/// Whether a name that a user gave, such as `save` or `File > Save…`, is the end of a widget's trail.
pub fn ends_with_name(trail: &str, name: &str) -> bool {
    let mut parts = trail.rsplit('>').map(plain);
    name.rsplit('>').all(|part| parts.next() == Some(plain(part)))
}

/// The text on one line, cut to a length that suits a title.
pub fn brief(text: &str) -> String {
    let line = one_line(text).replace(char::is_control, "\u{fffd}");
    match line.char_indices().nth(QUOTE_LIMIT) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}

pub fn quote(text: &str) -> String {
    format!("\"{}\"", brief(text))
}

pub fn capitalise(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map_or_else(String::new, |first| first.to_uppercase().chain(letters).collect())
}

/// "1 step", "2 steps".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "a, b, and 3 more".
pub fn list<Name: ToString>(names: impl IntoIterator<Item = Name>) -> String {
    let mut names = names.into_iter().fuse();
    let mut named: Vec<_> = names.by_ref().take(LIST_LIMIT).map(|name| name.to_string()).collect();
    named.extend(Some(names.count()).filter(|more| *more > 0).map(|more| format!("and {more} more")));
    named.join(", ")
}

/// A caption in a script without Latin letters ends in the key that chooses it, as in `保存(S)`.
pub fn without_access_key(caption: &str) -> &str {
    match caption.trim_end_matches(['.', '…', ':', ' ']).rsplit_once('(') {
        Some((words, key)) if matches!(key.as_bytes(), [b'A'..=b'Z', b')']) => words,
        _ => caption,
    }
}

fn words_of(caption: &str) -> String {
    plain(without_access_key(caption))
}

/// Whether a caption sounds as if it closes its dialog. Such guesses only order the exploration.
pub fn sounds_like_closing(caption: &str) -> bool {
    let words = words_of(caption);
    Meaning::Finishing.has(&words) || Meaning::Cancelling.has(&words)
}

pub fn sounds_like_confirming(caption: &str) -> bool {
    words_of(caption).split(' ').next().is_some_and(|verb| Meaning::Confirming.has(verb))
}

/// Whether a caption is that of a dialog's OK.
pub fn sounds_like_accepting(caption: &str) -> bool {
    sounds_like_confirming(caption) || (sounds_like_closing(caption) && !sounds_like_cancelling(caption))
}

/// Such a caption promises a dialog.
pub fn ends_in_dots(caption: &str) -> bool {
    caption.ends_with('…') || caption.ends_with("...")
}

/// Such a caption promises a dialog, a window or a page.
pub fn sounds_like_opening(caption: &str) -> bool {
    ends_in_dots(caption) || Meaning::Opening.begins(caption)
}

pub fn sounds_like_cancelling(caption: &str) -> bool {
    Meaning::Cancelling.has(&words_of(caption))
}

pub fn sounds_like_advancing(caption: &str) -> bool {
    Meaning::Advancing.has(&words_of(caption))
}

pub fn sounds_like_quitting(caption: &str) -> bool {
    let words = words_of(caption);
    words.split(' ').next().is_some_and(|verb| Meaning::Quitting.has(verb)) || Meaning::LoggingOff.has(&words)
}

/// Whether a message tells of an error. "No problems found" does not.
pub fn sounds_like_failing(message: &str) -> bool {
    let words = format!(" {} ", plain(message));
    let is_denied = |sign: &str| Meaning::Denying.phrases().any(|no| words.contains(&format!(" {no} {sign} ")));
    Meaning::Failing.phrases().any(|sign| words.contains(&format!(" {sign} ")) && !is_denied(sign))
}

/// An application's text, without the control characters that a terminal would obey and XML forbids.
pub fn printable(text: &str) -> String {
    text.replace(
        |letter: char| {
            (letter.is_control() && letter != '\n' && letter != '\t') || matches!(letter, '\u{fffe}' | '\u{ffff}')
        },
        "\u{fffd}",
    )
}

/// A name in code as words in lower case: `TIFFReadTile` is `tiff read tile`.
pub fn spaced(name: &str) -> String {
    let (letters, mut spaced) = (Vec::from_iter(name.chars()), String::new());
    let is_lower = |index: usize| letters.get(index).is_some_and(|letter| letter.is_lowercase());
    for (index, letter) in letters.iter().enumerate() {
        let begins_a_word = index > 0 && letter.is_uppercase() && (is_lower(index - 1) || is_lower(index + 1));
        spaced.extend(begins_a_word.then_some(' ').into_iter().chain(letter.to_lowercase()));
    }
    spaced
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_buttons_of_a_dialog_are_known_in_german_and_japanese() {
        assert!(["Speichern", "Ja", "OK(O)", "保存(S)", "はい(Y)"].into_iter().all(sounds_like_accepting));
        for caption in ["Abbrechen", "Schließen", "キャンセル(C)", "いいえ(N)"] {
            assert!(sounds_like_cancelling(caption) && !sounds_like_accepting(caption), "{caption}");
        }
    }

    #[test]
    fn only_a_whole_word_that_is_not_denied_tells_of_a_failure() {
        assert!(["Could not save", "Can’t open it.", "ERROR: full"].into_iter().all(sounds_like_failing));
        assert!(!["No problems found", "No error", "Terror Island saved"].into_iter().any(sounds_like_failing));
    }
}
