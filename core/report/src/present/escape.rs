//! Keeps an application's text text, in the documents that are put together from it.

use crate::state::words::printable;

pub fn html(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

/// A Markdown block that no run of backticks in the text can end.
pub fn fenced(text: &str) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}\n{}\n{fence}", printable(text).trim_end())
}

/// On one line, and neither markup nor a link nor a mention.
pub fn markdown(text: &str) -> String {
    let mut escaped = String::new();
    for letter in printable(text).replace('\n', " ").chars() {
        match letter {
            '<' => escaped.push_str("&lt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '#' | '|' | '~' | '!' | '$' | '@' => escaped.extend(['\\', letter]),
            _ => escaped.push(letter),
        }
    }
    escaped.replace("://", "\\://")
}

#[cfg(test)]
mod tests {
    #[test]
    fn markup_stays_text() {
        assert_eq!(
            super::markdown("<img src=x> [a](http://b) *c*\n# d"),
            r"&lt;img src=x> \[a\](http\://b) \*c\* \# d"
        );
        assert_eq!(super::fenced("a\n```\nb"), "````\na\n```\nb\n````");
    }
}
