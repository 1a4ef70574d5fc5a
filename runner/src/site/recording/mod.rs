//! Recorded answers that stand in for a back end. They keep no state: the same request always gets the same one.

mod attachments;
mod har;

use std::cmp::Reverse;
use std::path::Path;

use anyhow::Result;
use serde_json::Value;
use url::Url;

use super::{Request, Response};
use crate::failure::Failure;

#[derive(Debug)]
pub(crate) struct Recording(Vec<Exchange>);

#[derive(Debug)]
struct Exchange {
    method: String,
    url: Url,
    body: Vec<u8>,
    /// It is none if the file lacks its body. An empty one in its place would fail on both sides alike.
    response: Option<Response>,
}

impl Recording {
    pub fn read(path: &Path) -> Result<Self> {
        let help = "save one, with content, from the Network tab of the browser's developer tools";
        let refuse = |error: anyhow::Error| {
            let unusable = |error| Failure::new(format!("cannot use {} for --har: {error:#}", path.display()), help);
            error.downcast::<Failure>().unwrap_or_else(unusable)
        };
        Ok(Self(har::read(path).map_err(refuse)?))
    }

    /// The best answer among those recorded on the request's origin.
    pub(super) fn answer(&self, request: &Request<'_>) -> Option<Response> {
        self.answer_among(request, |exchange| exchange.url.origin() == request.url.origin())
    }

    /// The best answer, wherever it was recorded.
    pub(super) fn answer_by_path(&self, request: &Request<'_>) -> Option<Response> {
        self.answer(request).or_else(|| self.answer_among(request, |_| true))
    }

    fn answer_among(&self, request: &Request<'_>, fits: impl Fn(&Exchange) -> bool) -> Option<Response> {
        let mut candidates =
            self.0.iter().filter(|exchange| exchange.url.path() == request.url.path() && fits(exchange));
        if let Some(consent) = Response::consent(request) {
            return candidates.next().map(|_| consent);
        }
        let query = sorted_query(request.url);
        let best = candidates.filter(|exchange| request.is(&exchange.method)).min_by_key(|exchange| {
            let is_whole = exchange.response.is_some();
            Reverse((is_same_body(&exchange.body, request.body), sorted_query(&exchange.url) == query, is_whole))
        })?;
        Some(best.response.clone()?.open_to_origin(request))
    }
}

fn sorted_query(url: &Url) -> Vec<(String, String)> {
    let mut pairs: Vec<_> = url.query_pairs().into_owned().collect();
    pairs.sort();
    pairs
}

fn is_same_body(recorded: &[u8], sent: &[u8]) -> bool {
    let json = |bytes| serde_json::from_slice::<Value>(bytes).ok();
    recorded == sent || json(recorded).is_some_and(|recorded| Some(recorded) == json(sent))
}
