//! The file's JSON Schema, for editors.

use clap::Arg;
use serde_json::{Value, json};

use super::{Shape, key_of, settable};

pub(crate) fn schema() -> Value {
    let one = json!({"type": ["string", "integer"]});
    let property = |option: &Arg| {
        let mut schema = match Shape::of(option) {
            Shape::Switch => json!({"type": "boolean"}),
            Shape::One => one.clone(),
            Shape::Several if key_of(option) == "env" => {
                let value = json!({"type": ["string", "integer", "boolean"]});
                json!({"type": ["array", "string", "object"], "items": one, "additionalProperties": value})
            }
            Shape::Several => json!({"type": ["array", "string"], "items": one}),
            Shape::Table => json!({"type": "object", "additionalProperties": one}),
        };
        schema["description"] = option.get_help().map(ToString::to_string).into();
        (key_of(option).to_owned(), schema)
    };
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "patchwalk.toml",
        "type": "object",
        "properties": Value::from_iter(settable().iter().map(property)),
        "additionalProperties": false,
    })
}
