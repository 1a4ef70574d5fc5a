//! What a caption, or a name in a program, says that its control does.

mod languages;

use std::sync::LazyLock;

use languages::LANGUAGES;

use super::words::without_access_key;

/// From here on, scripts join words or particles without a space.
const FIRST_JOINING_LETTER: char = '\u{590}';
/// What lower case leaves above a Turkish "İ".
const DOT_ABOVE: char = '\u{307}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// Takes something away. These words seldom mean anything else, even in an address or a class name.
    Removing,
    /// Has an effect at once, as saving, sending and paying do.
    Committing,
    /// Changes something, or only leads to a form that does.
    Editing,
    SigningIn,
    SigningOut,
    /// Leads to an empty form, or to that of a record.
    Composing,
    /// Hands a form in.
    Submitting,
    Saving,
    Exporting,
    Printing,
    /// Opens a window, though its caption may not end in dots.
    Opening,
    /// A button that stands in for a menu bar.
    Menu,
    /// Declines to leave a page.
    Staying,
    /// Only looks something up.
    Searching,
    /// Labels a field for a number.
    Counting,
    /// A language's own name for itself.
    Language,
    /// The rest is looked up in captions as `plain` gives them, by the `sounds_like` functions.
    Finishing,
    Confirming,
    Cancelling,
    Advancing,
    Quitting,
    LoggingOff,
    Failing,
    /// Heads a message about a failure, as in "Error: the disk is full".
    Fault,
    /// Says that a failure has happened, and not merely that one could.
    Failed,
    Denying,
    /// Goes on from a caption without changing what it does.
    Qualifying,
}

/// The languages whose commands end in their verb, by their own names.
const VERB_LAST: [&str; 2] = ["deutsch", "日本語"];

/// For each meaning, its phrases as they stand in what `spaced` gives.
type Phrases = [Vec<String>; Meaning::Qualifying as usize + 1];

static PHRASES: LazyLock<Phrases> = LazyLock::new(|| phrases_of(|_| true));
static ENDINGS: LazyLock<Phrases> =
    LazyLock::new(|| phrases_of(|rows| VERB_LAST.iter().any(|name| rows.contains(&(Meaning::Language, name)))));

fn phrases_of(is_wanted: fn(&[(Meaning, &str)]) -> bool) -> Phrases {
    std::array::from_fn(|meaning| {
        let rows = LANGUAGES.iter().copied().filter(|rows| is_wanted(rows)).flatten();
        let phrases = rows.filter(|(own, _)| *own as usize == meaning).flat_map(|(_, phrases)| phrases.split(", "));
        let pattern = |phrase: &str| match spaced(phrase) {
            words if phrase.starts_with(|letter| letter >= FIRST_JOINING_LETTER) => words.trim().to_owned(),
            words if phrase.ends_with('*') => words.trim_end().to_owned(),
            words => words,
        };
        phrases.map(pattern).collect()
    })
}

impl Meaning {
    pub(super) fn phrases(self) -> impl Iterator<Item = &'static str> {
        PHRASES[self as usize].iter().map(|phrase| phrase.trim())
    }

    /// Whether some words in lower case are one of its phrases.
    pub(super) fn has(self, words: &str) -> bool {
        self.phrases().any(|phrase| phrase == words)
    }

    /// Whether a text has a word with this meaning, in any language.
    pub fn is_in(self, text: &str) -> bool {
        let words = spaced(text);
        PHRASES[self as usize].iter().any(|phrase| words.contains(phrase))
    }

    /// Whether a caption begins with a word that has this meaning, or ends in one where that is the verb's place.
    pub fn begins(self, caption: &str) -> bool {
        let words = spaced(without_access_key(caption));
        PHRASES[self as usize].iter().any(|phrase| words.trim_start().starts_with(phrase.trim_start()))
            || ENDINGS[self as usize].iter().any(|phrase| words.trim_end().ends_with(phrase.trim_end()))
    }

    /// Whether a caption says this and little else: "Sign in with Google" does, but "Login history" does not.
    pub fn is_all_of(self, caption: &str) -> bool {
        let words = spaced(caption);
        let is_about_it = |rest: &str| rest.split_whitespace().next().is_none_or(|word| Self::Qualifying.has(word));
        PHRASES[self as usize]
            .iter()
            .any(|phrase| words.trim_start().strip_prefix(phrase.trim_start()).is_some_and(is_about_it))
    }
}

/// In lower case, with one space around each word. `deleteRow` and `row_delete` have two.
fn spaced(text: &str) -> String {
    let (mut words, mut previous) = (" ".to_owned(), ' ');
    for letter in text.chars().chain([' ']) {
        let is_break = !letter.is_alphabetic() || (letter.is_uppercase() && previous.is_lowercase());
        if is_break && !words.ends_with(' ') {
            words.push(' ');
        }
        if letter.is_alphabetic() {
            words.extend(letter.to_lowercase().filter(|part| *part != DOT_ABOVE));
        }
        previous = letter;
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn removing_is_known_in_many_languages_and_spellings() {
        let captions = "Delete|Konto löschen|SUPPRIMER|Eliminar cuenta|Удалить всё|このユーザーを削除する|删除订单|삭제하기|\
                        حذف الحساب|खाता हटाएं|SİL|Xóa|ลบบัญชี|/kunden/2/entfernen|deleteRow|fa-trash-alt|op=remove2";
        for caption in captions.split('|') {
            assert!(Meaning::Removing.is_in(caption), "{caption}");
        }
    }

    #[test]
    fn part_of_a_word_means_nothing() {
        for caption in ["Silver", "Dropdown", "?include_deleted=0", "Blog outline", "Payload", "Gewissen", "Next", ""] {
            let grave = [Meaning::Removing, Meaning::Committing, Meaning::SigningOut];
            assert!(!grave.iter().any(|meaning| meaning.is_in(caption)), "{caption}");
        }
    }

    #[test]
    fn caption_about_signing_in_is_not_one_for_it() {
        assert!(
            ["Log in", "SIGN IN with SSO", "Anmelden", "ログイン"].iter().all(|it| Meaning::SigningIn.is_all_of(it))
        );
        assert!(!["Login history", "Last login", "ログイン履歴"].iter().any(|it| Meaning::SigningIn.is_all_of(it)));
    }

    #[test]
    fn verb_may_come_last_in_german_and_japanese_but_not_in_english() {
        let saves = ["Speichern unter …", "Alle speichern", "保存(S)", "名前を付けて保存(A)...", "Save As"];
        assert!(saves.iter().all(|it| Meaning::Saving.begins(it)));
        assert!(!["Auto save", "Zwischenspeichern"].iter().any(|it| Meaning::Saving.begins(it)));
        assert!(["Als PDF exportieren", "PDFとしてエクスポート(E)"].iter().all(|it| Meaning::Exporting.begins(it)));
    }

    #[test]
    fn no_phrase_fits_every_text() {
        assert!(PHRASES.iter().flatten().all(|phrase| !phrase.trim().is_empty()));
    }
}
