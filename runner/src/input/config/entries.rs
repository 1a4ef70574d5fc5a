//! Reads the file's keys into words of a command line, and shows a mistake where it stands.

use std::any::TypeId;
use std::error::Error;
use std::ffi::OsString;
use std::ops::Range;
use std::path::{Path, PathBuf};

use clap::{Arg, Command};
use toml_edit::{Document, Item, Value};

use super::{Shape, key_of, settable};
use crate::failure::Failure;

/// They name a file if there is one, and else a command or an address.
const PERHAPS_FILES: [&str; 3] = ["before", "after", "patch"];

struct Mistake {
    span: Option<Range<usize>>,
    cause: String,
    help: String,
}

/// Each key, with its words.
pub(super) fn read(text: &str, path: &Path) -> Result<Vec<(String, Vec<OsString>)>, Failure> {
    let text = text.trim_start_matches('\u{feff}');
    parse(text, path.parent().unwrap_or(Path::new(""))).map_err(|Mistake { span, cause, help }| {
        let start = text.floor_char_boundary(span.unwrap_or_default().start);
        let (number, column) =
            (text[..start].split('\n').count(), text[..start].rsplit('\n').next().unwrap_or_default());
        let (line, indent) = (text.lines().nth(number - 1).unwrap_or_default(), " ".repeat(column.chars().count()));
        Failure::new(format!("{}, line {number}: {cause}\n  | {line}\n  | {indent}^", path.display()), help)
    })
}

fn parse(text: &str, folder: &Path) -> Result<Vec<(String, Vec<OsString>)>, Mistake> {
    let document = Document::parse(text).map_err(|error| Mistake {
        span: error.span(),
        cause: error.message().to_owned(),
        help: r#"write key = "text"; a text with backslashes goes in 'single quotes'"#.to_owned(),
    })?;
    let (options, mut entries) = (settable(), Vec::new());
    for (written, item) in document.iter() {
        let (key, span) = (written.to_lowercase().replace('_', "-"), document.key(written).and_then(|key| key.span()));
        let Some(option) = options.iter().find(|option| key_of(option) == key) else {
            return Err(Mistake {
                span,
                cause: format!("there is no key `{written}`"),
                help: suggestion(&key, &options),
            });
        };
        if entries.iter().any(|(known, _)| *known == key) {
            return Err(Mistake { span, cause: format!("`{key}` is given twice"), help: "leave one out".to_owned() });
        }
        let words =
            words_of(option, item, folder).map_err(|mistake| Mistake { span: mistake.span.or(span), ..mistake })?;
        entries.push((key, words));
    }
    Ok(entries)
}

fn suggestion(key: &str, options: &[Arg]) -> String {
    let likeness = |option: &&Arg| (100.0 * strsim::jaro_winkler(key, key_of(option))) as u8;
    match options.iter().max_by_key(likeness).filter(|option| likeness(option) >= 75) {
        Some(nearest) => format!("did you mean `{}`?", key_of(nearest)),
        None => "the keys are the options of `patchwalk check --help`".to_owned(),
    }
}

fn words_of(option: &Arg, item: &Item, folder: &Path) -> Result<Vec<OsString>, Mistake> {
    let (key, shape) = (key_of(option), Shape::of(option));
    let flag = OsString::from(format!("--{key}"));
    let joined = |value: &Value| {
        let mut word = if option.is_positional() { OsString::new() } else { format!("--{key}=").into() };
        word.push(located(option, &checked(option, value)?, folder));
        Ok(word)
    };
    match (shape, item, item.as_table_like()) {
        (Shape::Switch, Item::Value(Value::Boolean(is_on)), _) => Ok(Vec::from_iter(is_on.value().then_some(flag))),
        (Shape::Several, Item::Value(Value::Array(values)), _) if values.is_empty() && key == "upgrade" => {
            Ok(vec![flag])
        }
        (Shape::Several, Item::Value(Value::Array(values)), _) => values.iter().map(joined).collect(),
        (Shape::Several, _, Some(table)) if key == "env" => {
            let rows = table.iter().map(|(name, item)| {
                let value = match item.as_value() {
                    Some(Value::String(text)) => text.value().clone(),
                    Some(Value::Integer(number)) => number.value().to_string(),
                    Some(Value::Boolean(switch)) => switch.value().to_string(),
                    _ => return Err(misshapen(option, item.span())),
                };
                Ok(format!("--env={name}={value}").into())
            });
            rows.collect()
        }
        (Shape::One | Shape::Several, Item::Value(value), _) => Ok(vec![joined(value)?]),
        (Shape::Table, _, Some(table)) => {
            let rows = table.iter().map(|(name, item)| {
                let value = item.as_value().ok_or_else(|| misshapen(option, item.span()))?;
                Ok([flag.clone(), name.into(), checked(option, value)?.into()])
            });
            Ok(rows.collect::<Result<Vec<_>, _>>()?.concat())
        }
        _ => Err(misshapen(option, item.span())),
    }
}

fn misshapen(option: &Arg, span: Option<Range<usize>>) -> Mistake {
    let key = key_of(option);
    let help = match Shape::of(option) {
        Shape::Switch => format!("write {key} = true"),
        Shape::One => format!(r#"write {key} = "…""#),
        Shape::Several => format!(r#"write {key} = ["…", "…"]"#),
        Shape::Table => format!(r#"write [{key}] after all plain keys, and under it lines such as "Name" = "…""#),
    };
    Mistake { span, cause: format!("`{key}` takes another kind of value"), help }
}

/// A value's text, if the option's own parser takes it.
fn checked(option: &Arg, value: &Value) -> Result<String, Mistake> {
    let text = match value {
        Value::String(text) => text.value().clone(),
        Value::Integer(number) => number.value().to_string(),
        _ => return Err(misshapen(option, value.span())),
    };
    let alone = Arg::new("value").value_parser(option.get_value_parser().clone());
    Command::new("").arg(alone).try_get_matches_from(["", "--", &text]).map_err(|error| Mistake {
        span: value.span(),
        cause: format!("`{}` cannot be `{text}`", key_of(option)),
        help: error.source().map_or_else(|| error.kind().to_string(), ToString::to_string),
    })?;
    Ok(text)
}

/// A path starts at the file's folder.
fn located(option: &Arg, text: &str, folder: &Path) -> OsString {
    let is_a_path = option.get_value_parser().type_id() == TypeId::of::<PathBuf>() && key_of(option) != "dir";
    let names_a_file = PERHAPS_FILES.contains(&key_of(option)) && folder.join(text).exists();
    if is_a_path || names_a_file { folder.join(text).into() } else { text.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "before = 'old one'\nfail-on = 'broken'\nseed = 3\nisolated = true\nmask = ['\\d+ ms', 'x']\n\
                         login = 'log in.txt'\n[value]\n'E-mail' = 'a@example.com'\n";

    fn words(text: &str) -> Result<String, String> {
        let words = read(text, Path::new("ci/my.toml")).map_err(|failure| failure.to_string())?;
        Ok(Vec::from_iter(words.iter().flat_map(|(_, words)| words).map(|word| word.to_str().unwrap())).join("|"))
    }

    #[test]
    fn it_reads_the_same_however_it_was_saved() {
        let expected = "old one|--fail-on=broken|--seed=3|--isolated|--mask=\\d+ ms|--mask=x|--login=ci/log in.txt|\
                        --value|E-mail|a@example.com";
        let saved = format!("\u{feff}\r\n{}", CLEAN.replace('\n', "\r\n\r\n").replace("fail-on", "Fail_On"));
        assert_eq!([words(CLEAN).unwrap(), words(&saved).unwrap()], [expected; 2]);
    }

    #[test]
    fn mistake_is_shown_in_place_with_a_suggestion() {
        let wrong_key =
            "ci/my.toml, line 2: there is no key `bugdet`\n  |  bugdet = '1m'\n  |  ^\n  help: did you mean `budget`?";
        assert_eq!(words("seed = 1\r\n bugdet = '1m'").unwrap_err(), wrong_key);
        let wrong_pattern = words("mask = ['ok', '(ms']").unwrap_err();
        assert!(
            wrong_pattern.contains(&format!("\n  | {}^", " ".repeat(14))) && wrong_pattern.contains("unclosed group")
        );
        assert!(words("isolated = 'yes'").unwrap_err().ends_with("write isolated = true"));
        assert!(words("seed = 1\nSEED = 2").unwrap_err().contains("line 2: `seed` is given twice"));
        assert!(words("run = \"a\\d\"").unwrap_err().contains("single quotes"));
        assert!(words("login == 'a'\nlogin.on = 1").unwrap_err().contains("line 1"));
    }

    #[test]
    fn damaged_file_gives_words_or_a_line() {
        crate::damage::check(CLEAN, |text| {
            assert!(words(text).err().is_none_or(|message| message.starts_with("ci/my.toml, line ")));
        });
    }
}
