//! Reads as much of a GraphQL document as tells whether it changes anything.

pub(super) fn only_queries(document: &str) -> bool {
    keywords(document)
        .is_some_and(|words| words.contains(&"query") && words.iter().all(|word| ["query", "fragment"].contains(word)))
}

pub(super) fn has_a_mutation(document: &str) -> bool {
    keywords(document).is_some_and(|words| words.contains(&"mutation"))
}

/// The word that each definition begins with. There are none if the text is not GraphQL.
fn keywords(document: &str) -> Option<Vec<&str>> {
    let (mut words, mut brackets, mut is_between, mut rest) = (Vec::new(), Vec::new(), true, document);
    while let Some(letter) = rest.chars().next() {
        let length = token_length(rest, letter)?;
        let is_name = letter.is_ascii_alphabetic() || letter == '_';
        if is_between && !(letter.is_whitespace() || matches!(letter, ',' | '#' | '\u{feff}')) {
            words.push(if letter == '{' { "query" } else { is_name.then(|| &rest[..length])? });
            is_between = false;
        }
        match letter {
            '{' => brackets.push('}'),
            '(' => brackets.push(')'),
            '[' => brackets.push(']'),
            '}' | ')' | ']' => {
                brackets.pop().filter(|awaited| *awaited == letter)?;
                is_between = brackets.is_empty() && letter == '}';
            }
            // Only arguments have texts. JSON has them everywhere.
            '"' if !brackets.contains(&')') => return None,
            _ => {}
        }
        rest = &rest[length..];
    }
    is_between.then_some(words)
}

/// It is none for a text that is never closed.
fn token_length(rest: &str, first: char) -> Option<usize> {
    const BLOCK: &str = "\"\"\"";
    let is_of_a_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    match first {
        '#' => Some(rest.find(['\n', '\r']).unwrap_or(rest.len())),
        '"' if rest.starts_with(BLOCK) => {
            let mut ends = rest.match_indices(BLOCK).skip(1).map(|(at, _)| at);
            Some(ends.find(|at| !rest[..*at].ends_with('\\'))? + BLOCK.len())
        }
        '"' => {
            let mut is_escaped = false;
            let ends = |letter: char| {
                !std::mem::replace(&mut is_escaped, false) && {
                    is_escaped = letter == '\\';
                    letter == '"'
                }
            };
            Some(rest[1..].find(ends)? + 2)
        }
        _ if is_of_a_name(first) => Some(rest.find(|letter| !is_of_a_name(letter)).unwrap_or(rest.len())),
        _ => Some(first.len_utf8()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const QUERY: &str = "# mutation\nquery A($a: In = {b: [1]}) @live { mutation(c: \"} \\\" mutation {\") { ...F } }\n\
                         fragment F on T { d(e: \"\"\"} \\\"\"\" mutation\"\"\") }";

    #[test]
    fn only_the_first_word_of_a_definition_counts() {
        assert!(only_queries(QUERY) && only_queries("{ me { name } }") && !has_a_mutation(QUERY));
        for hidden in ["query A { a } mutation B { b }", "#\r,mutation{b}", "{ a(b: \"\\\\\") } mutation { c }"] {
            assert!(has_a_mutation(hidden) && !only_queries(hidden), "{hidden}");
        }
    }

    #[test]
    fn other_languages_are_no_queries() {
        let texts = ["", "shoes", "query", "DELETE FROM orders", r#"{"drop": "all"}"#, "subscription { a }", "{ a"];
        assert!(!texts.into_iter().any(only_queries));
    }

    #[test]
    fn damaged_document_with_a_mutation_in_front_is_no_query() {
        crate::damage::check(QUERY, |text| assert!(!only_queries(&format!("mutation {{ a }} {text}"))));
    }
}
