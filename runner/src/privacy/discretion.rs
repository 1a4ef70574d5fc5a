//! Keeps secrets and the user's name out of what a bundle stores.

use std::env;

use crate::sandbox;

const HOME_MARK: &str = "${USER_HOME}";
const SECRET_MARK: &str = "${SECRET}";
/// A name that has one of these as a part, or ends with one of the longer ones, is that of a secret.
const SECRET_WORDS: [&str; 11] =
    ["auth", "key", "pass", "pwd", "apikey", "bearer", "credentials", "passwd", "password", "secret", "token"];
const SHORTEST_ENDING: usize = 5;

pub(crate) fn conceal(command: &str) -> String {
    let text = without_secrets(command);
    home().map_or_else(|| text.clone(), |home| without_home(&text, &home))
}

/// The command for this user, unless a secret was taken out of it.
pub(crate) fn restore(command: &str) -> Option<String> {
    (!command.contains(SECRET_MARK)).then(|| command.replace(HOME_MARK, &home().unwrap_or_default()))
}

/// The home folder with what stands for it, unless that is the same as every sandbox's.
pub(crate) fn home_and_mark() -> Option<(String, String)> {
    home().filter(|home| home != sandbox::HOME).map(|home| (format!("{home}/"), format!("{HOME_MARK}/")))
}

/// A home that is the root of all files tells nothing.
fn home() -> Option<String> {
    env::home_dir().filter(|home| home.parent().is_some()).map(|home| home.components().as_path().display().to_string())
}

fn without_home(text: &str, home: &str) -> String {
    let is_of_a_name = |letter: char| letter.is_alphanumeric() || "._-".contains(letter);
    let mut parts = text.split(home);
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |kept, rest| {
        let is_whole = !kept.ends_with(is_of_a_name) && !rest.starts_with(is_of_a_name);
        format!("{kept}{}{rest}", if is_whole { HOME_MARK } else { home })
    })
}

fn is_secret(name: &str) -> bool {
    let fits = |part: &str, word: &str| part == word || (word.len() >= SHORTEST_ENDING && part.ends_with(word));
    name.to_lowercase()
        .split(|letter: char| !letter.is_alphanumeric())
        .any(|part| SECRET_WORDS.iter().any(|word| fits(part, word)))
}

/// Without the values in `DB_PASSWORD=x`, `?token=x`, `--token x`, `Bearer x` and `postgres://user:x@host`.
pub(crate) fn without_secrets(command: &str) -> String {
    let (mut kept, mut is_announced, mut open_quote) = (String::new(), false, None);
    for whole in command.split_inclusive(char::is_whitespace) {
        let word = whole.trim_end();
        let mut names = word.match_indices('=').map(|(end, _)| &word[..end]);
        let named = names.find(|front| is_secret(front.rsplit(['=', '?', '&', '/']).next().unwrap_or_default()));
        let password = word.split_once("://").and_then(|(scheme, rest)| Some((scheme, rest.rsplit_once('@')?.1)));
        let unclosed = |value: &str| ['"', '\''].into_iter().find(|quote| value.matches(*quote).count() % 2 == 1);
        match (open_quote, named, password) {
            (Some(quote), ..) => open_quote = Some(quote).filter(|_| !word.contains(quote)),
            _ if word.is_empty() => {}
            _ if is_announced => (kept, open_quote) = (kept + SECRET_MARK, unclosed(word)),
            (_, Some(name), _) => (kept, open_quote) = (format!("{kept}{name}={SECRET_MARK}"), unclosed(word)),
            (_, _, Some((scheme, place))) => kept = format!("{kept}{scheme}://{SECRET_MARK}@{place}"),
            _ => kept += word,
        }
        if open_quote.is_none() {
            kept += &whole[word.len()..];
        }
        if !word.is_empty() {
            is_announced = (word.starts_with('-') && !word.contains('=') && is_secret(word))
                || word.eq_ignore_ascii_case("bearer");
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_are_not_kept_and_such_a_command_is_not_run() {
        for (command, kept) in [
            ("DB_PWD='a b' PORT=80 serve --token  t --fast", "DB_PWD=… PORT=80 serve --token  … --fast"),
            ("JAVA_OPTS=-Ddb.password=x java", "JAVA_OPTS=-Ddb.password=… java"),
            ("http://app/?a=1&accessToken=x", "http://app/?a=1&accessToken=…"),
            ("serve --db=postgres://me:x@db/main", "serve --db=postgres://…@db/main"),
        ] {
            assert_eq!(without_secrets(command), kept.replace('…', SECRET_MARK));
            assert_eq!(restore(&without_secrets(command)), None);
        }
    }

    #[test]
    fn other_options_are_kept() {
        let command = "run --keyboard de --bypass-cache app.jar";
        assert_eq!(restore(&without_secrets(command)).as_deref(), Some(command));
    }

    #[test]
    fn only_the_home_folder_itself_is_replaced() {
        assert_eq!(
            without_home("cd /al && /al/x /alice /usr/al", "/al"),
            "cd ${USER_HOME} && ${USER_HOME}/x /alice /usr/al"
        );
    }
}
