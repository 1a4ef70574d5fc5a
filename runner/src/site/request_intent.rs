//! Tells the requests that only read, which a real host may get, from all others.

use patchwalk_core::state::Meaning;
use percent_encoding::percent_decode_str;
use serde_json::Value;
use url::Position;

use super::{Request, graphql};

const READING_METHODS: [&str; 3] = ["GET", "HEAD", "OPTIONS"];
/// Names of headers and parameters that replace a request's method, without their case and punctuation.
const OVERRIDES: [&str; 6] =
    ["method", "httpmethod", "xhttpmethod", "xhttpmethodoverride", "xmethodoverride", "methodoverride"];

/// What a request says that it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Intent {
    Reads,
    /// A POST may search as well as store.
    Unknown,
    Writes,
}

pub(crate) fn intent_of(request: &Request<'_>) -> Intent {
    let documents = graphql_documents(request);
    let only_queries = documents.iter().all(|text| text.as_deref().is_some_and(graphql::only_queries));
    if is_overridden(request) || documents.iter().flatten().any(|text| graphql::has_a_mutation(text)) {
        Intent::Writes
    } else if READING_METHODS.iter().any(|method| request.is(method)) {
        // Some servers delete at a GET, whatever the button is called.
        if !request.is_for_an_asset() && names_a_removal(request) { Intent::Writes } else { Intent::Reads }
    } else if !request.is("POST") {
        Intent::Writes
    } else if !documents.is_empty() && only_queries && !names_a_removal(request) {
        Intent::Reads
    } else if names_a_removal(request)
        || [Meaning::Committing, Meaning::Editing].iter().any(|meaning| meaning.is_in(&address_of(request)))
        || Meaning::Removing.is_in(&String::from_utf8_lossy(request.body))
    {
        Intent::Writes
    } else {
        Intent::Unknown
    }
}

pub(crate) fn address_of(request: &Request<'_>) -> String {
    percent_decode_str(&request.url[Position::BeforePath..]).decode_utf8_lossy().into_owned()
}

fn names_a_removal(request: &Request<'_>) -> bool {
    let address = address_of(request);
    Meaning::Removing.is_in(&address) || Meaning::SigningOut.is_in(&address)
}

fn is_overridden(request: &Request<'_>) -> bool {
    let overrides = |name: &str, value: &str| {
        let letters = name.replace(|letter: char| !letter.is_ascii_alphabetic(), "").to_lowercase();
        let is_one_of = |methods: &[&str]| methods.iter().any(|method| value.trim().eq_ignore_ascii_case(method));
        match name.eq_ignore_ascii_case("method") {
            // It may as well name a way to pay, or a function to call.
            true => is_one_of(&["POST", "PUT", "PATCH", "DELETE"]),
            false => OVERRIDES.contains(&letters.as_str()) && !is_one_of(&READING_METHODS),
        }
    };
    request.headers.iter().any(|(name, value)| overrides(name, value))
        || request.url.query_pairs().any(|(name, value)| overrides(&name, &value))
}

/// The text of each GraphQL operation that a request may carry. It is none where the server would go by other fields.
fn graphql_documents(request: &Request<'_>) -> Vec<Option<String>> {
    let in_address = request.url.query_pairs().filter(|(name, _)| name == "query");
    let mut documents: Vec<_> = in_address.map(|(_, text)| Some(text.into_owned())).collect();
    let of_operation = |operation: &Value| {
        let is_known = |name: &String| ["query", "variables", "operationName", "extensions"].contains(&name.as_str());
        operation.as_object().filter(|fields| fields.keys().all(is_known))?.get("query")?.as_str().map(str::to_owned)
    };
    match serde_json::from_slice(request.body) {
        Ok(Value::Array(batch)) if !batch.is_empty() => documents.extend(batch.iter().map(of_operation)),
        Ok(operation) => documents.push(of_operation(&operation)),
        Err(_) if request.header("content-type").is_some_and(|kind| kind.starts_with("application/graphql")) => {
            documents.push(String::from_utf8(request.body.to_vec()).ok());
        }
        // The browser does not show a body that is a file or a stream.
        Err(_) => documents.extend(request.is("POST").then_some(None)),
    }
    documents
}
