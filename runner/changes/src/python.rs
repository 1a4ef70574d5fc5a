//! Python's functions, told by their indentation. Comments, docstrings, line breaks and quotes make no difference.

use crate::code::{Code, Function, TOP_LEVEL, hash};
use crate::context::Context;
use crate::target::Entry;

/// Python itself refuses more.
const MAX_DEPTH: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
enum Token<'a> {
    Word(&'a str),
    /// Without its quotes. A prefix such as `f` is a word before it.
    Text(&'a str),
    Sign(char),
}

/// One statement, which brackets may spread over several lines.
#[derive(Default)]
struct Line<'a> {
    number: u32,
    indent: usize,
    tokens: Vec<Token<'a>>,
}

/// What a line that ends in a colon opens.
struct Block {
    indent: usize,
    function: usize,
    /// How many blocks are open in that function.
    depth: usize,
    /// The classes and functions around it, each with a dot.
    prefix: String,
}

pub(crate) fn read(source: &str, context: &Context<'_>) -> Code {
    let mut top = Function::new(TOP_LEVEL.to_owned(), Entry::Code { name: "<module>".to_owned(), first_line: 1 });
    top.key = Some(hash(TOP_LEVEL));
    let (mut functions, mut blocks, mut decorators) = (vec![top], Vec::<Block>::new(), Vec::new());
    for line in lines(source) {
        blocks.truncate(blocks.partition_point(|block| block.indent < line.indent));
        let (mut function, mut depth, prefix) =
            blocks.last().map_or((0, 0, ""), |block| (block.function, block.depth, &block.prefix));
        let mut prefix = prefix.to_owned();
        match line.tokens.strip_prefix(&[Token::Word("async")]).unwrap_or(&line.tokens) {
            [Token::Sign('@'), ..] => {
                decorators.push(line);
                continue;
            }
            [Token::Text(_)] | [Token::Word("r" | "u"), Token::Text(_)] => continue,
            [Token::Word("def"), Token::Word(name), ..] => {
                let first_line = decorators.first().unwrap_or(&line).number;
                let mut own =
                    Function::new(format!("{prefix}{name}"), Entry::Code { name: (*name).to_owned(), first_line });
                (own.key, own.alias) = (Some(hash(&own.name)), Some(hash(name)));
                own.class = prefix.rsplit('.').nth(1).map(hash);
                own.parent = Some((function, functions[function].strings.len()));
                prefix = format!("{}.", own.name);
                (function, depth) = (functions.len(), 0);
                functions.push(own);
            }
            [Token::Word("class"), Token::Word(name), ..] => prefix = format!("{prefix}{name}."),
            _ => {}
        }
        for line in decorators.drain(..) {
            feed(&mut functions[function], &line, depth, context);
        }
        feed(&mut functions[function], &line, depth, context);
        if line.tokens.last() == Some(&Token::Sign(':')) && blocks.len() < MAX_DEPTH && prefix.len() < 1000 {
            blocks.push(Block { indent: line.indent, function, depth: depth + 1, prefix });
        }
    }
    Code { functions, ..Code::default() }
}

fn feed(function: &mut Function, line: &Line<'_>, depth: usize, context: &Context<'_>) {
    function.feed((depth, &line.tokens));
    // As in `PASSWORD = "…"`, `"password": "…"` and `getenv("PASSWORD", "…")`.
    let follows_a_secret = |index: usize| match line.tokens[..index] {
        [.., Token::Word(name) | Token::Text(name), Token::Sign('=' | ':' | ',')] => (context.names_a_secret)(name),
        _ => false,
    };
    for (index, token) in line.tokens.iter().enumerate() {
        match (token, line.tokens.get(index + 1)) {
            (Token::Text(text), _) if !follows_a_secret(index) => function.mention(text),
            (Token::Word(name), Some(Token::Sign('(' | ',' | ')'))) if depth > 0 || function.parent.is_none() => {
                function.call(hash(name));
            }
            _ => {}
        }
    }
}

fn lines(source: &str) -> Vec<Line<'_>> {
    let (mut lines, mut line, mut rest) = (Vec::new(), Line::default(), source);
    let (mut number, mut brackets) = (1, 0_usize);
    while let Some(first) = rest.chars().next() {
        let word = rest.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(rest.len());
        let (token, length) = match first {
            '#' => (None, rest.find('\n').unwrap_or(rest.len())),
            '\\' => (
                None,
                rest.find(|letter| letter != '\\' && letter != '\r')
                    .map_or(1, |at| at + usize::from(rest[at..].starts_with('\n'))),
            ),
            '"' | '\'' => string(rest),
            _ if word > 0 => (Some(Token::Word(&rest[..word])), word),
            _ if first.is_whitespace() => (None, first.len_utf8()),
            _ => (Some(Token::Sign(first)), first.len_utf8()),
        };
        match first {
            '\n' if brackets == 0 => lines.extend(Some(std::mem::take(&mut line)).filter(|it| !it.tokens.is_empty())),
            ' ' | '\t' if line.tokens.is_empty() => line.indent += 1,
            '(' | '[' | '{' => brackets += 1,
            ')' | ']' | '}' => {
                brackets = brackets.saturating_sub(1);
                // A formatter adds a comma when it breaks a line. In `(a,)` one makes a tuple.
                if line.tokens.last() == Some(&Token::Sign(',')) && ends_a_line(&source[..source.len() - rest.len()]) {
                    line.tokens.pop();
                }
            }
            _ => {}
        }
        if line.tokens.is_empty() {
            line.number = number;
        }
        line.tokens.extend(token);
        number += rest[..length].matches('\n').count() as u32;
        rest = &rest[length..];
    }
    lines.extend(Some(line).filter(|line| !line.tokens.is_empty()));
    lines
}

fn ends_a_line(text: &str) -> bool {
    text.trim_end_matches([' ', '\t']).ends_with('\n')
}

/// The string at the start of a text, and its length with the quotes.
fn string(text: &str) -> (Option<Token<'_>>, usize) {
    let quote = if text.starts_with(&text[..1].repeat(3)) { &text[..3] } else { &text[..1] };
    let mut letters = text.char_indices().skip(quote.len());
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' => drop(letters.next()),
            '\n' if quote.len() == 1 => return (Some(Token::Text(&text[1..at])), at),
            _ if text[at..].starts_with(quote) => return (Some(Token::Text(&text[quote.len()..at])), at + quote.len()),
            _ => {}
        }
    }
    (Some(Token::Text(&text[quote.len()..])), text.len())
}
