//! What a request carries, as words that do not depend on the order of its fields or on tokens that always differ.

use mime_guess::mime::{BOUNDARY, Mime};
use serde_json::Value;
use url::form_urlencoded;

use crate::content;
use crate::privacy::tokens;

const LONGEST: usize = 4000;
/// Names of parameters that only defeat caches, or that hold a token.
const PASSING: &[&str] = &["_", "_token", "_rsc"];

/// The fields of a request's query and body, and the body itself if it has none.
pub(super) struct Payload {
    fields: Vec<(String, String)>,
    rest: String,
}

impl Payload {
    pub fn parse(query: &str, content_type: &str, body: &[u8]) -> Self {
        let mut fields: Vec<_> = form_urlencoded::parse(query.as_bytes()).into_owned().collect();
        let text = String::from_utf8_lossy(body);
        let mut rest = "";
        if let Some(boundary) = content_type.parse::<Mime>().ok().as_ref().and_then(|kind| kind.get_param(BOUNDARY)) {
            fields.extend(text.split(&format!("--{boundary}")).filter_map(part));
        } else if let Ok(json @ (Value::Object(_) | Value::Array(_))) = serde_json::from_str(&text) {
            flatten(String::new(), &json, &mut fields);
        } else if content_type.to_lowercase().contains("x-www-form-urlencoded") {
            fields.extend(form_urlencoded::parse(body).into_owned());
        } else {
            rest = &text;
        }
        // Stable, because the order of one name's values means something.
        fields.sort_by(|(one, _), (other, _)| one.cmp(other));
        Self { fields, rest: rest.to_owned() }
    }

    pub fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        self.fields.iter().map(|(name, value)| (name.as_str(), value.trim_matches('"')))
    }

    pub fn words(&self) -> String {
        let fields = self.fields.iter().filter(|(name, _)| !PASSING.contains(&name.as_str()));
        let lines = fields.map(|(name, value)| format!("{}: {}", tokens::field("", name), tokens::field(name, value)));
        bounded(&Vec::from_iter(lines.chain([tokens::field("", &self.rest).into_owned()])).join("\n"))
    }
}

pub(super) fn bounded(text: &str) -> String {
    content::bounded(text.trim(), LONGEST)
}

/// One field of a multipart form.
fn part(text: &str) -> Option<(String, String)> {
    let (head, value) = text.split_once("\r\n\r\n")?;
    let quoted = |key: &str| head.split_once(key)?.1.split('"').next();
    let value = [quoted("filename=\"").unwrap_or_default(), value].join(" ");
    Some((quoted(" name=\"")?.to_owned(), value.trim().to_owned()))
}

fn flatten(path: String, value: &Value, fields: &mut Vec<(String, String)>) {
    let dot = if path.is_empty() { "" } else { "." };
    match value {
        Value::Object(members) if !members.is_empty() => {
            members.iter().for_each(|(name, member)| flatten(format!("{path}{dot}{name}"), member, fields));
        }
        Value::Array(items) if !items.is_empty() => {
            items.iter().enumerate().for_each(|(index, item)| flatten(format!("{path}[{index}]"), item, fields));
        }
        // As JSON, so that 12 is not "12".
        _ => fields.push((path, value.to_string())),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn describe(query: &str, content_type: &str, body: &[u8]) -> String {
        Payload::parse(query, content_type, body).words()
    }

    #[test]
    fn json_keeps_its_types_but_not_its_order() {
        let of = |body: &str| describe("", "application/json", body.as_bytes());
        assert_eq!(of(r#"{"b": [1, "2"], "a": {}}"#), "a: {}\nb[0]: 1\nb[1]: \"2\"");
        assert_eq!(of(r#"{"a":{},"b":[1,"2"]}"#), of(r#"{"b": [1, "2"], "a": {}}"#));
    }

    #[test]
    fn token_counts_only_by_being_there() {
        let of = |body: &str| describe("_=17", "application/x-www-form-urlencoded", body.as_bytes());
        assert_eq!(of("name=a+b&csrfmiddlewaretoken=x1x2x3x4x5x6"), "csrfmiddlewaretoken: (a token)\nname: a b");
        assert_ne!(of("csrf=x1x2x3x4x5x6"), of("csrf=undefined"));
    }

    #[test]
    fn multipart_form_loses_its_boundary() {
        let body = "--b7\r\nContent-Disposition: form-data; name=\"photo\"; filename=\"a.txt\"\r\n\r\nhi\r\n--b7--\r\n";
        for kind in ["multipart/form-data; boundary=b7", "multipart/form-data; boundary=\"b7\"; charset=utf-8"] {
            assert_eq!(describe("", kind, body.as_bytes()), "photo: a.txt hi");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn order_of_fields_never_matters(fields in prop::collection::btree_map("[a-z]{1,6}", ".{0,8}", 0..6)) {
            let query = |fields: Vec<_>| form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
            let (forward, backward) = (query(fields.iter().collect()), query(fields.iter().rev().collect()));
            prop_assert_eq!(describe(&forward, "", b""), describe(&backward, "", b""));
        }
    }

    #[test]
    fn damaged_request_is_described_in_bounded_words() {
        let clean = "a=1&b=%C3\tmultipart/form-data; boundary=\"b7\"\t{\"a\": [{\"b\": 1}]}\t\
                     --b7\r\nContent-Disposition: form-data; name=\"p\"; filename=\"a\"\r\n\r\nhi\r\n--b7--";
        crate::damage::check(clean, |text| {
            let [query, kind, json, form] = [0, 1, 2, 3].map(|index| text.split('\t').nth(index).unwrap_or_default());
            for words in [describe(query, kind, form.as_bytes()), describe("", "", json.as_bytes())] {
                assert!(words.chars().count() <= LONGEST + 20 && words == words.trim());
            }
        });
    }
}
