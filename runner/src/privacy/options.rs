//! The options whose whole value may be a secret, with whatever spaces and quotes.

use super::command_line::{MARK, is_distinctive, is_named_like_a_secret};

/// What a bundle may keep of one `--env`. A bundle must not be able to ask for a variable of its reader's.
pub(crate) fn kept_variable(assignment: &str) -> String {
    match assignment.split_once('=') {
        Some((name, _)) if !is_named_like_a_secret(name) => assignment.to_owned(),
        _ => format!("{}={MARK}", name_of(assignment)),
    }
}

pub(crate) fn name_of(assignment: &str) -> &str {
    assignment.split('=').next().unwrap_or_default().trim()
}

/// The values of each use of an option among Patchwalk's own arguments.
pub(super) fn values_of<'a>(option: &'a str, arguments: &'a [String]) -> impl Iterator<Item = &'a str> {
    let apart = arguments.windows(2).filter(move |pair| pair[0] == option).map(|pair| pair[1].as_str());
    apart.chain(arguments.iter().filter_map(move |argument| argument.strip_prefix(option)?.strip_prefix('=')))
}

/// The value of one `--env`, if it is a secret that would not also turn up by chance.
pub(super) fn secret_of(assignment: &str) -> Option<String> {
    let value = match assignment.split_once('=') {
        Some((name, value)) => is_named_like_a_secret(name).then(|| value.to_owned()),
        None => std::env::var(assignment.trim()).ok(),
    };
    value.filter(|value| is_distinctive(value))
}
