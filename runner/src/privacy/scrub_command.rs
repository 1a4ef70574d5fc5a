//! Keeps secrets and the user's name out of what a bundle stores.

use std::env;

use super::command_line::{MARK, without_secrets};
use crate::sandbox;

const HOME_MARK: &str = "${USER_HOME}";

pub(crate) fn conceal(command: &str) -> String {
    conceal_home(&without_secrets(command))
}

pub(crate) fn conceal_home(text: &str) -> String {
    home().map_or_else(|| text.to_owned(), |home| without_home(text, &home))
}

/// The command for this user, unless a secret was taken out of it.
pub(crate) fn restore(command: &str) -> Option<String> {
    (!command.contains(MARK)).then(|| command.replace(HOME_MARK, &home().unwrap_or_default()))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_that_lost_a_secret_is_not_run() {
        assert_eq!(restore(&conceal("serve --token t")), None);
        assert_eq!(restore(&conceal("serve --fast")).as_deref(), Some("serve --fast"));
    }

    #[test]
    fn only_the_home_folder_itself_is_replaced() {
        assert_eq!(
            without_home("cd /al && /al/x /alice /usr/al", "/al"),
            "cd ${USER_HOME} && ${USER_HOME}/x /alice /usr/al"
        );
    }
}
