//! Finds the secrets in a command line.

use std::ops::Range;
use std::path::Path;

use patchwalk_core::state::words::has_digit;

use super::names::Secrecy;
use super::shapes::is_random;
use super::tokens;

pub(super) const MARK: &str = "${SECRET}";
/// Programs that take a password after a single letter.
#[rustfmt::skip]
const LETTERS: [(&str, &[&str]); 5] = [
    ("-p", &["mysql", "mysqldump", "mysqladmin", "mariadb", "sshpass", "mongo", "mongosh", "7z", "7za", "unrar", "login"]),
    ("-P", &["sqlcmd", "zip", "unzip", "mosquitto_pub", "mosquitto_sub", "ipmitool"]),
    ("-a", &["redis-cli", "valkey-cli"]),
    ("-w", &["ldapsearch", "ldapmodify"]),
    ("-b", &["curl"]),
];
/// These take `user:password`.
const USER_OPTIONS: [&str; 6] = ["-u", "-U", "-a", "--user", "--proxy-user", "--login"];
/// How many quoted commands within one another are looked into.
const DEPTH: usize = 4;

pub(crate) fn without_secrets(command: &str) -> String {
    tokens::apply(command, places(command, DEPTH).into_iter().map(|range| (range, MARK.to_owned())).collect()).into()
}

/// Those of its secrets that would not also turn up by chance, as a password such as `admin` would.
pub(crate) fn secrets(command: &str) -> Vec<String> {
    let values = places(command, DEPTH).into_iter().map(|range| unquoted(&command[range]).to_owned());
    values.filter(|value| is_distinctive(value) && !Path::new(value).exists()).collect()
}

pub(crate) fn is_distinctive(secret: &str) -> bool {
    let is_a_word = secret.chars().all(char::is_lowercase);
    !secret.starts_with('$') && secret.len() >= if is_a_word { 12 } else { 6 }
}

pub(super) fn is_named_like_a_secret(name: &str) -> bool {
    Secrecy::of(name) > Some(Secrecy::Possible) || name.to_lowercase().ends_with("key")
}

fn places(command: &str, depth: usize) -> Vec<Range<usize>> {
    let words = words(command);
    let names = Vec::from_iter(words.iter().filter_map(|word| command[word.clone()].rsplit('/').next()));
    let letters = LETTERS.iter().filter(|(_, programs)| programs.iter().any(|program| names.contains(program)));
    let letters = Vec::from_iter(letters.map(|(letter, _)| *letter));
    let mut found = Vec::from_iter(tokens::cuts_in_a_log(command).into_iter().map(|(range, _)| range));
    // A text of one word is a path or a revision, which may well have a hash in it.
    found.retain(|range| words.len() > 1 || range.len() < command.len());
    let mut last = "";
    for range in &words {
        let word = &command[range.clone()];
        let own = match start_of_a_secret(word, last, &letters, words.len() > 1) {
            Some(start) => Vec::from_iter((start < word.len()).then_some(start..word.len())),
            None => within_quotes(word, depth),
        };
        last = if own.is_empty() { word } else { "" };
        found.extend(own.into_iter().map(|own| range.start + own.start..range.start + own.end));
    }
    found
}

/// Where a secret begins that takes up the rest of a word. `last` is the word before it.
fn start_of_a_secret(word: &str, last: &str, letters: &[&str], has_company: bool) -> Option<usize> {
    let is_announced =
        letters.contains(&last) || (last.starts_with('-') && !last.contains('=') && is_named_like_a_secret(last));
    if (is_announced && !word.starts_with('-')) || last.eq_ignore_ascii_case("bearer") {
        return Some(0);
    }
    let bare = word.find(['"', '\'']).map_or(word, |quote| &word[..quote]);
    let mut equals = bare.match_indices('=').map(|(end, _)| end);
    if let Some(end) =
        equals.find(|end| is_named_like_a_secret(word[..*end].rsplit(['=', '?', '&', '/']).next().unwrap_or_default()))
    {
        return Some(end + 1);
    }
    let (option, value) = bare.split_once('=').map_or((last, word), |(name, _)| (name, &word[name.len() + 1..]));
    let start = word.len() - value.len();
    let password =
        value.split_once([':', '%']).filter(|(_, rest)| !rest.starts_with('/') && rest.parse::<u32>().is_err());
    if let Some((user, _)) = password.filter(|_| USER_OPTIONS.contains(&option)) {
        return Some(start + if unquoted(value) == value { user.len() + 1 } else { 0 });
    }
    // Single dashes also begin long options, such as `-port`, `-platformTheme` and `-p8080`.
    let glued = word.strip_prefix("-p").filter(|rest| !rest.is_empty() && !rest.contains(['=', '/']));
    let is_no_option =
        |rest: &str| rest.contains(char::is_alphabetic) && (has_digit(rest) || !rest.starts_with(char::is_lowercase));
    if glued.is_some_and(|rest| letters.contains(&"-p") || is_no_option(rest)) {
        return Some(2);
    }
    let is_alone = (has_company || start > 0) && !value.contains('/') && !value.contains('.');
    (is_alone && is_random(unquoted(value)) && !Path::new(value).exists()).then_some(start)
}

/// As in `sh -c '…'` and `JAVA_OPTS="…"`.
fn within_quotes(word: &str, depth: usize) -> Vec<Range<usize>> {
    let Some(start) = word.find(['"', '\'']).map(|quote| quote + 1).filter(|_| depth > 0) else { return Vec::new() };
    let inner = word[start..].strip_suffix(&word[start - 1..start]).unwrap_or(&word[start..]);
    places(inner, depth - 1).into_iter().map(|own| start + own.start..start + own.end).collect()
}

/// Where the shell's words are, with their quotes.
fn words(command: &str) -> Vec<Range<usize>> {
    let (mut words, mut start, mut quote) = (Vec::new(), 0, None);
    for (at, letter) in command.char_indices() {
        match quote {
            Some(open) => quote = (letter != open).then_some(open),
            None if "\"'".contains(letter) => quote = Some(letter),
            None if letter.is_whitespace() => words.push(std::mem::replace(&mut start, at + letter.len_utf8())..at),
            None => {}
        }
    }
    words.push(start..command.len());
    words.retain(|word| !word.is_empty());
    words
}

fn unquoted(word: &str) -> &str {
    word.trim_matches(['"', '\''])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_are_not_kept() {
        for (command, kept) in [
            ("DB_PWD='a b' PORT=80 serve --token  t --fast", "DB_PWD=… PORT=80 serve --token  … --fast"),
            ("JAVA_OPTS='-Ddb.password=x -Xmx1g' java", "JAVA_OPTS='-Ddb.password=… -Xmx1g' java"),
            ("http://app/?a=1&accessToken=x", "http://app/?a=1&accessToken=…"),
            ("serve --db=postgres://me:x@db/main", "serve --db=postgres://…@db/main"),
            ("SENTRY_DSN=x app --passphrase y -pSecret -u ada:z", "SENTRY_DSN=… app --passphrase … -p… -u ada:…"),
            ("sh -c 'mysql -uroot -psecret db'", "sh -c 'mysql -uroot -p… db'"),
            ("curl -H 'X-Api-Key: abc123def' x", "curl -H 'X-Api-Key: …' x"),
            ("app q7Zp0LxV3mTn8RbK2wYc", "app …"),
        ] {
            assert_eq!(without_secrets(command), kept.replace('…', MARK));
        }
    }

    #[test]
    fn other_options_are_kept() {
        for command in [
            "run --keyboard de --bypass-cache --password-store=basic app.jar",
            "serve -port 80 -p8080 -p 80 -platformTheme gtk -a localhost:80 /tmp/q7Zp0LxV3mTn8RbK2wYc/x",
            "0f1e2d3c4b5a69788796a5b4c3d2e1f00f1e2d3c",
        ] {
            assert_eq!(without_secrets(command), command);
        }
    }

    #[test]
    fn only_a_distinctive_secret_is_looked_for_elsewhere() {
        assert_eq!(secrets("app --password admin --token 'a1 b2 c3' --key $KEY"), ["a1 b2 c3"]);
    }

    #[test]
    fn damaged_command_never_keeps_the_password_that_begins_it() {
        crate::damage::check("é='a b' sh -c \"mysql -pé -u a:b\" --key=x https://a:b@c/?sig=1a2b3c", |text| {
            assert!(!without_secrets(&format!("PASSWORD=madeup {text}")).contains("madeup"));
        });
    }
}
