//! The requests that a live server is spared, in case a control that sends one looked harmless.

use super::Request;

const METHODS: &[&str] = &["PUT", "PATCH", "DELETE"];
const VERBS: &[&str] = &["delete", "destroy", "remove", "erase", "purge"];
/// How forms and GraphQL say in a POST what they want done.
const INTENTS: &[&str] = &["_method=", "action=", "mutation"];
const INTENT_LENGTH: usize = 40;

pub(super) fn destroys(request: &Request<'_>) -> bool {
    let body = String::from_utf8_lossy(request.body).to_lowercase();
    let intents = INTENTS.iter().flat_map(|mark| body.split(mark).skip(1));
    let mut texts = intents
        .map(|rest| rest.chars().take(INTENT_LENGTH).take_while(|letter| *letter != '&').collect())
        .chain([request.url.path().to_lowercase()]);
    METHODS.iter().any(|method| request.is(method))
        || (request.is("POST") && texts.any(|text: String| VERBS.iter().any(|verb| text.contains(verb))))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn post_destroys(path: &str, body: &str) -> bool {
        let (url, headers) = (format!("https://example.com{path}").parse().unwrap(), Default::default());
        destroys(&Request { method: "POST", url: &url, headers: &headers, body: body.as_bytes(), is_page: false })
    }

    #[test]
    fn post_is_judged_by_its_path_and_intent_but_not_its_data() {
        assert!(post_destroys("/items/3/Delete", "") && post_destroys("/items/3", "_method=DELETE"));
        assert!(post_destroys("/graphql", r#"{"query": "mutation { deleteItem(id: 3) }"}"#));
        assert!(!post_destroys("/search", "action=find&text=remove"));
    }
}
