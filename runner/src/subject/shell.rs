//! Just enough of the shell's grammar to see which programs and files a command line names.

/// Words that come before a command's program.
const PREFIXES: &[&str] =
    &["exec", "env", "nohup", "command", "time", "!", "{", "if", "then", "else", "elif", "while", "until", "do"];

#[rustfmt::skip]
const BUILT_INS: &[&str] = &[
    "cd", "export", "unset", "set", "exit", "trap", "ulimit", "umask", "wait", "eval", "read", "echo", "printf", "test",
    "true", "false", "kill", "[", ".", ":", "}", "for", "case", "esac", "fi", "done",
];

/// The words of each simple command, or `None` if a quote is left open.
pub(super) fn commands(line: &str) -> Option<Vec<Vec<String>>> {
    let mut pieces = vec![String::new()];
    let (mut quote, mut escaped, mut previous) = (None, false, ' ');
    for character in line.chars() {
        let is_bare = quote.is_none() && !escaped;
        match character {
            _ if escaped => escaped = false,
            '\\' if quote != Some('\'') => escaped = true,
            '\'' | '"' if quote.is_none() => quote = Some(character),
            _ if quote == Some(character) => quote = None,
            _ => {}
        }
        let is_redirection = character == '&' && "<>".contains(previous);
        if is_bare && ";&|()\n".contains(character) && !is_redirection {
            pieces.push(String::new());
        } else {
            pieces.last_mut()?.push(character);
        }
        previous = character;
    }
    let commands: Option<Vec<_>> = pieces.iter().map(|piece| shlex::split(piece)).collect();
    Some(commands?.into_iter().filter(|words| !words.is_empty()).collect())
}

/// Which of a simple command's words is its program.
pub(super) fn program_index(words: &[String]) -> Option<usize> {
    let index = words.iter().position(|word| !PREFIXES.contains(&word.as_str()) && !is_assignment(word))?;
    (!words[index].starts_with(['-', '<', '>'])).then_some(index)
}

pub(super) fn is_built_in(word: &str) -> bool {
    BUILT_INS.contains(&word)
}

/// Whether a file's name fits a pattern with stars.
pub(super) fn matches(pattern: &str, name: &str) -> bool {
    let parts = Vec::from_iter(pattern.split('*').map(regex::escape));
    !name.starts_with('.') && regex::Regex::new(&format!("^{}$", parts.join(".*"))).is_ok_and(|it| it.is_match(name))
}

fn is_assignment(word: &str) -> bool {
    word.split_once('=').is_some_and(|(name, _)| name.chars().all(|letter| letter.is_alphanumeric() || letter == '_'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn operators_split_unless_quoted() {
        let commands = commands(r#"cd "a;b"&&run 'x|y' z\&w 2>&1"#).unwrap();
        assert_eq!(commands, [vec!["cd", "a;b"], vec!["run", "x|y", "z&w", "2>&1"]]);
    }

    #[test]
    fn open_quote() {
        assert_eq!(commands("run 'x"), None);
    }

    #[test]
    fn program_follows_assignments_and_prefixes() {
        assert_eq!(program_index(&["A=1", "exec", "java", "B=2"].map(String::from)), Some(2));
    }

    #[test]
    fn damaged_line_gives_commands_that_have_words() {
        crate::damage::check(r#"cd "a;b" && A=1 exec run 'x|y' z\&w 2>&1 | (tee)"#, |line| {
            for words in commands(line).unwrap_or_default() {
                assert!(program_index(&words).unwrap_or_default() < words.len());
            }
        });
    }
}
