//! Tells scripts that would overflow the parser's stack, as it recurses once for each level and has no limit.

/// In operators and keywords that may each have a frame open. A chain of `else if` or of `+` counts in full.
const MAX_DEPTH: usize = 20_000;
/// Where a bracket may begin either an arrow function or an expression, the parser tries both.
const MAX_BRACKETS: usize = 400;

/// Those that take a statement, and so go on past a comma.
const STATEMENT_KEYWORDS: [&str; 6] = ["if", "else", "for", "while", "do", "with"];
const OPERATOR_KEYWORDS: [&str; 12] =
    ["await", "case", "delete", "extends", "in", "instanceof", "new", "return", "throw", "typeof", "void", "yield"];

/// What is open within one pair of brackets.
#[derive(Default)]
struct Level {
    outer_depth: usize,
    statements: usize,
    operators: usize,
    /// It is a `${…}`, so a template goes on after it.
    is_in_template: bool,
    /// It is the head of an `if` or a loop, so a slash after it begins a pattern.
    is_a_head: bool,
}

pub(super) fn is_too_deep(source: &str) -> bool {
    let (mut rest, mut outer, mut level) = (source.as_bytes(), Vec::new(), Level::default());
    let (mut expects_value, mut has_ended, mut expects_head) = (true, false, false);
    while let [first, tail @ ..] = rest {
        let length = rest.iter().take_while(|byte| is_in_word(**byte)).count();
        let word = str::from_utf8(&rest[..length]).unwrap_or_default();
        rest = if length > 0 { &rest[length..] } else { tail };
        match (first, tail.first()) {
            (b'/', Some(b'/')) => rest = after(rest, b"\n"),
            (b'/', Some(b'*')) => rest = after(&rest[1..], b"*/"),
            _ if first.is_ascii_whitespace() => {}
            _ => {
                if std::mem::take(&mut has_ended) && word != "else" {
                    level.statements = 0;
                }
                let is_a_head = std::mem::take(&mut expects_head);
                let (mut opens, mut is_in_template) = (false, false);
                let is_a_pattern = *first == b'/' && expects_value;
                expects_value = true;
                match first {
                    _ if STATEMENT_KEYWORDS.contains(&word) => {
                        level.statements += 1;
                        expects_head = true;
                    }
                    _ if OPERATOR_KEYWORDS.contains(&word) => level.operators += 1,
                    _ if length > 0 => expects_value = false,
                    b'(' | b'[' | b'{' => opens = true,
                    b')' | b']' | b'}' => {
                        let closed = std::mem::replace(&mut level, outer.pop().unwrap_or_default());
                        expects_value = closed.is_a_head || *first == b'}';
                        is_in_template = closed.is_in_template;
                    }
                    b'`' => is_in_template = true,
                    b'\'' | b'"' => (rest, expects_value) = (after_literal(rest, *first), false),
                    b'/' if is_a_pattern => (rest, expects_value) = (after_literal(rest, b'/'), false),
                    b',' => level.operators = 0,
                    b';' => (level.operators, has_ended) = (0, true),
                    _ => level.operators += 1,
                }
                if is_in_template {
                    (rest, opens) = after_template_text(rest);
                    expects_value = opens;
                }
                level.operators += usize::from(opens && *first != b'{' || *first == b'`');
                let depth = level.outer_depth + level.statements + level.operators;
                if opens {
                    let inner = Level { outer_depth: depth + 1, is_in_template, is_a_head, ..Level::default() };
                    outer.push(std::mem::replace(&mut level, inner));
                }
                if depth > MAX_DEPTH || outer.len() > MAX_BRACKETS {
                    return true;
                }
            }
        }
    }
    false
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

fn after<'a>(text: &'a [u8], end: &[u8]) -> &'a [u8] {
    text.windows(end.len()).position(|window| window == end).map_or(&[], |at| &text[at + end.len()..])
}

/// A string or a pattern ends with its line at the latest.
fn after_literal(mut text: &[u8], quote: u8) -> &[u8] {
    let mut is_in_class = false;
    while let [first, rest @ ..] = text {
        text = rest;
        match first {
            b'\\' => text = rest.get(1..).unwrap_or_default(),
            b'[' | b']' if quote == b'/' => is_in_class = *first == b'[',
            b'\n' => break,
            _ if *first == quote && !is_in_class => break,
            _ => {}
        }
    }
    text
}

/// Also tells whether it ends at a `${`.
fn after_template_text(mut text: &[u8]) -> (&[u8], bool) {
    loop {
        text = match text {
            [b'$', b'{', rest @ ..] => return (rest, true),
            [b'`', rest @ ..] | rest @ [] => return (rest, false),
            [b'\\', _, rest @ ..] | [_, rest @ ..] => rest,
        };
    }
}
