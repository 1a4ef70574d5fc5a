//! Tells the requests of a login from those that the pages on its way make for other ends.

use patchwalk_core::state::{Meaning, Node, Prop};
use serde_json::json;
use url::form_urlencoded;

use crate::site::{Request, address_of};

/// A shorter text is in any request by chance.
const SHORTEST_TEXT: usize = 3;

#[derive(Default)]
pub(super) struct LoginPass {
    /// What the steps have typed, and which of that is a password.
    texts: Vec<String>,
    passwords: Vec<String>,
    /// This step has neither sent a password nor led to another page.
    is_open: bool,
    /// This step has pressed something, and nothing has been sent for that.
    is_first: bool,
}

impl LoginPass {
    pub fn begin_step(&mut self, control: &Node, typed: &str) {
        (self.is_open, self.is_first) = (true, typed.is_empty());
        if typed.len() >= SHORTEST_TEXT {
            self.texts.push(typed.to_owned());
            self.passwords.extend(control.is(Prop::Secret).then(|| typed.to_owned()));
        }
    }

    pub fn close(&mut self) {
        self.is_open = false;
    }

    pub fn texts(&self) -> &[String] {
        &self.texts
    }

    /// Is asked of each request that does not only read.
    pub fn admits(&mut self, request: &Request<'_>) -> bool {
        let (address, body) = (address_of(request), String::from_utf8_lossy(request.body));
        let fields = form_urlencoded::parse(request.body).map(|(_, value)| value);
        let contents: Vec<_> = fields.chain([address.as_str().into(), body.clone()]).collect();
        let carries = |text: &String| {
            let escaped = json!(text).to_string();
            contents.iter().any(|content| content.contains(text) || content.contains(&escaped))
        };
        let has_password = self.passwords.iter().any(carries);
        // Single sign-on goes on through forms that submit themselves, and ends by exchanging a code for a token.
        let is_hand_over =
            request.is_page || body.contains("grant_type") || Meaning::SigningIn.is_in(request.url.path());
        let is_of_the_step = self.is_open && (std::mem::take(&mut self.is_first) || self.texts.iter().any(carries));
        self.is_open &= !has_password;
        has_password || is_hand_over || is_of_the_step
    }
}
