//! A style sheet's rules, each as its selector and a hash of all that it says.

use cssparser::{ParseError, Parser, ToCss, Token};

use crate::code::hash;
use crate::resources::Text;

/// What lies deeper is hashed as it is written.
const MAX_DEPTH: usize = 16;
const MAX_SELECTOR_LENGTH: usize = 120;

pub(crate) fn rules(sheet: &str) -> Vec<Text> {
    let mut rules = Vec::new();
    block(&mut Parser::new(sheet), 0, 0, &mut rules);
    rules
}

/// Adds the rules in a block, and gives its own declarations. `context` stands for the `@media` and rules around it.
fn block(parser: &mut Parser<'_>, context: u64, depth: usize, rules: &mut Vec<Text>) -> Vec<String> {
    let (mut declarations, mut text) = (Vec::new(), String::new());
    while let Ok(token) = parser.next_including_whitespace().cloned() {
        match token {
            Token::Semicolon => declarations.push(tight(&std::mem::take(&mut text))),
            Token::CurlyBracketBlock if depth < MAX_DEPTH => {
                let mut selector = std::mem::take(&mut text).trim().to_owned();
                let context = hash((context, tight(&selector)));
                let own = nested(parser, |parser| block(parser, context, depth + 1, rules));
                selector.truncate(selector.floor_char_boundary(MAX_SELECTOR_LENGTH));
                rules.extend((!own.is_empty()).then(|| (selector, hash((context, own)))));
            }
            Token::WhiteSpace(_) => text.push(' '),
            Token::Function(_) | Token::ParenthesisBlock | Token::SquareBracketBlock | Token::CurlyBracketBlock => {
                let start = parser.position();
                nested(parser, |parser| while parser.next().is_ok() {});
                text.extend([&token.to_css_string(), parser.slice_from(start)]);
            }
            token => text.push_str(&token.to_css_string()),
        }
    }
    declarations.push(tight(&text));
    declarations.retain(|declaration| !declaration.is_empty());
    declarations
}

fn nested<T: Default>(parser: &mut Parser<'_>, read: impl FnOnce(&mut Parser<'_>) -> T) -> T {
    parser.parse_nested_block(|parser| Ok::<_, ParseError<()>>(read(parser))).unwrap_or_default()
}

/// Without the spaces that a minifier takes out.
fn tight(text: &str) -> String {
    let (mut tight, is_sign) = (String::new(), |letter| ":,>+~/()!".contains(letter));
    for word in text.split_whitespace() {
        if !tight.is_empty() && !tight.ends_with(is_sign) && !word.starts_with(is_sign) {
            tight.push(' ');
        }
        tight.push_str(word);
    }
    tight
}
