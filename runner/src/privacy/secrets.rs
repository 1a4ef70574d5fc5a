//! The values that must stay out of every output, and the ways in which applications spell them.

use std::collections::{BTreeMap, BTreeSet};
use std::env::{self, VarError};
use std::ffi::OsString;
use std::sync::OnceLock;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use patchwalk_core::state::words::one_line;
use percent_encoding::percent_decode_str;

use super::{Redactor, command_line, options};
use crate::failure::Failure;

/// The punctuation that is left alone by: strict encoders, RFC 3986, Python, forms, `encodeURIComponent`,
/// `encodeURI`, and a browser in a path and in a query.
const UNESCAPED: [&str; 8] = [
    "",
    "-._~",
    "-._~/",
    "*-._",
    "-._~!*'()",
    "-._~!*'();/?:@&=+$,#",
    "-._~!*'();/:@&=+$,[]%",
    "-._~!*();/?:@&=+$,[]%\\^`{|}",
];
/// A shorter piece of base64 would also turn up by chance.
const SHORTEST_PIECE: usize = 8;

/// The name of each secret value.
#[derive(Clone, Default)]
pub(crate) struct Secrets(BTreeMap<String, String>);

static GIVEN: OnceLock<Secrets> = OnceLock::new();

impl Secrets {
    /// Takes note of those in Patchwalk's own arguments, before anything is printed.
    pub fn note_arguments(arguments: &[OsString]) {
        let mut secrets = Self::default();
        let arguments = Vec::from_iter(arguments.iter().map(|argument| argument.to_string_lossy().into_owned()));
        let mut values = Vec::from_iter(arguments.iter().flat_map(|argument| command_line::secrets(argument)));
        values.extend(options::values_of("--env", &arguments).filter_map(options::secret_of));
        // What is wrong with one is said where it is used.
        for login in options::values_of("--http-auth", &arguments).flat_map(|login| Self::default().expand(login, "")) {
            let password = login.split_once(':').map(|(_, password)| password.to_owned());
            values
                .extend(password.filter(|password| command_line::is_distinctive(password)).into_iter().chain([login]));
        }
        values.iter().for_each(|value| secrets.add("SECRET", value));
        let _ = GIVEN.set(secrets);
    }

    pub fn of_the_arguments() -> Self {
        GIVEN.get().cloned().unwrap_or_default()
    }

    pub fn add(&mut self, name: &str, value: &str) {
        self.0.entry(value.to_owned()).or_insert_with(|| name.to_owned());
    }

    /// Puts the environment's value, from now on a secret, for each `${NAME}`. `place` says where the text is from.
    pub fn expand(&mut self, text: &str, place: &str) -> Result<String, Failure> {
        let mut pieces = text.split("${");
        let mut expanded = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            match piece.split_once('}').filter(|(name, _)| is_variable(name)) {
                Some((name, rest)) => {
                    let value = variable(name, place)?;
                    self.add(name, &value);
                    expanded.extend([&value, rest]);
                }
                None => expanded.extend(["${", piece]),
            }
        }
        Ok(expanded)
    }

    pub fn redactor(&self) -> Redactor {
        let marked = |(value, name): (&String, &String)| {
            let mark = format!("${{{name}}}");
            spellings(value).into_iter().map(move |spelling| (spelling, mark.clone()))
        };
        Redactor::new(self.0.iter().flat_map(marked))
    }
}

fn is_variable(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

fn variable(name: &str, place: &str) -> Result<String, Failure> {
    let fault = match env::var(name) {
        Ok(value) if !value.is_empty() => return Ok(value),
        // A CI job that may not see a secret gets an empty one.
        Ok(_) => "is empty",
        Err(VarError::NotPresent) => "is not set",
        Err(VarError::NotUnicode(_)) => "is not UTF-8",
    };
    Err(Failure::new(
        format!("{place} needs the environment variable {name}, which {fault}"),
        format!("set it first: export {name}=…"),
    ))
}

fn spellings(secret: &str) -> BTreeSet<String> {
    let json = serde_json::Value::from(secret).to_string();
    let json = &json[1..json.len() - 1];
    let mut spellings = BTreeSet::from([
        secret.to_owned(),
        one_line(secret),
        percent_decode_str(secret).decode_utf8_lossy().into_owned(),
        json.to_owned(),
        json.replace('/', "\\/"),
        json.encode_utf16().map(ascii_escaped).collect(),
    ]);
    for encoded in UNESCAPED.map(|unescaped| percent_encoded(secret, unescaped)) {
        spellings.extend([encoded.replace("%20", "+"), encoded]);
    }
    for encoded in base64_pieces(secret) {
        let for_urls = encoded.replace('+', "-").replace('/', "_");
        spellings.extend([percent_encoded(&encoded, ""), for_urls, encoded]);
    }
    spellings
}

fn ascii_escaped(unit: u16) -> String {
    u8::try_from(unit)
        .ok()
        .filter(u8::is_ascii)
        .map_or_else(|| format!("\\u{unit:04x}"), |byte| char::from(byte).into())
}

fn percent_encoded(text: &str, unescaped: &str) -> String {
    let is_kept = |byte: u8| byte.is_ascii_alphanumeric() || unescaped.as_bytes().contains(&byte);
    text.bytes().map(|byte| if is_kept(byte) { char::from(byte).into() } else { format!("%{byte:02X}") }).collect()
}

/// The secret by itself, and the letters that it alone decides within a longer text, such as `user:password`.
fn base64_pieces(secret: &str) -> impl Iterator<Item = String> {
    let within = (0..3_usize).map(move |offset| {
        let encoded = STANDARD.encode(format!("{}{secret}", " ".repeat(offset)));
        encoded.get((offset * 4).div_ceil(3)..(offset + secret.len()) * 4 / 3).unwrap_or_default().to_owned()
    });
    within.filter(|piece| piece.len() >= SHORTEST_PIECE).chain([STANDARD.encode(secret)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_is_hidden() {
        let mut secrets = Secrets::default();
        secrets.add("PASSWORD", "sé \"cret\"/(~1)");
        let redactor = secrets.redactor();
        let spellings = [
            "sé \"cret\"/(~1)",
            "s%C3%A9%20%22cret%22%2F(~1)",
            "s%C3%A9+%22cret%22%2F%28%7E1%29",
            r#"sé \"cret\"/(~1)"#,
            r#"s\u00e9 \"cret\"/(~1)"#,
            "c8OpICJjcmV0Ii8ofjEp",
        ];
        for spelling in spellings {
            assert_eq!(redactor.text(&format!("<{spelling}>")), "<${PASSWORD}>");
        }
        for user in ["al", "ada", "alan"] {
            let header = STANDARD.encode(format!("{user}:sé \"cret\"/(~1)"));
            let hidden = redactor.text(&header).replace("${PASSWORD}", "");
            assert!(hidden.len() <= header.len() - 19, "{hidden}");
        }
    }

    #[test]
    fn only_variables_are_expanded() {
        let mut secrets = Secrets::default();
        assert_eq!(secrets.expand("$5 ${a b} ${CARGO_PKG_NAME}! ${", "").unwrap(), "$5 ${a b} patchwalk! ${");
        assert_eq!(secrets.redactor().text("patchwalk"), "${CARGO_PKG_NAME}");
    }
}
