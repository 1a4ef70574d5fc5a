//! Cookies and local storage, as Playwright's `storageState` saves them.

use std::time::{SystemTime, UNIX_EPOCH};

use serde::Deserialize;
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::privacy::Secrets;
use crate::site::Site;

/// Shorter values are settings, such as "dark" or "en-GB", which the application's own text may hold too.
const SHORTEST_TOKEN: usize = 12;
const HOW_TO_SAVE: &str = "save one with `npx playwright open --save-storage=FILE URL`, logging in before you close it";

/// What a browser holds before its first page loads.
#[derive(Clone, Default)]
pub(crate) struct Storage {
    /// Each is a `Network.CookieParam` of the DevTools protocol.
    pub cookies: Vec<Value>,
    pub origins: Vec<StoredOrigin>,
}

#[derive(Clone)]
pub(crate) struct StoredOrigin {
    pub origin: String,
    pub local_storage: Vec<(String, String)>,
}

#[derive(Deserialize)]
struct Saved {
    #[serde(default)]
    cookies: Vec<SavedCookie>,
    #[serde(default)]
    origins: Vec<SavedOrigin>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SavedCookie {
    #[serde(flatten)]
    entry: Entry,
    domain: String,
    path: Option<String>,
    /// In seconds since 1970, and negative for a cookie that lasts for the session.
    expires: Option<f64>,
    #[serde(default)]
    http_only: bool,
    #[serde(default)]
    secure: bool,
    same_site: Option<SameSite>,
}

#[derive(Deserialize, Debug, PartialEq)]
enum SameSite {
    Strict,
    Lax,
    None,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SavedOrigin {
    origin: String,
    #[serde(default)]
    local_storage: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    name: String,
    value: String,
}

impl Storage {
    /// The origins, and the cookies' domains.
    pub fn places(&self) -> Vec<&str> {
        self.origins.iter().map(|stored| stored.origin.as_str()).chain(self.domains()).collect()
    }

    /// Whether any of it reaches the site, or a host that the site may use.
    pub fn is_for(&self, site: &Site) -> bool {
        let hosts: Vec<_> = [&site.url].into_iter().chain(site.api_url()).filter_map(|url| url.host_str()).collect();
        let is_used = |place: &str| place.parse().is_ok_and(|url| site.is_own(&url) || site.is_allowed(&url));
        let is_sent = |domain: &str| {
            // Only a leading dot lets a cookie reach the hosts below its domain.
            let name = domain.trim_start_matches('.');
            hosts.iter().any(|host| *host == name || (name != domain && host.ends_with(domain)))
                || is_used(&format!("https://{name}"))
        };
        self.origins.iter().any(|stored| is_used(&stored.origin)) || self.domains().any(is_sent)
    }

    fn domains(&self) -> impl Iterator<Item = &str> {
        self.cookies.iter().filter_map(|cookie| cookie["domain"].as_str())
    }

    pub fn parse(text: &str, file: &str, secrets: &mut Secrets) -> Result<Self, Failure> {
        // The parser's own message may quote a token.
        let saved: Saved = serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| {
            let place = format!("line {}, column {}", error.line(), error.column());
            Failure::new(format!("{file} is not a storage state in Playwright's format ({place})"), HOW_TO_SAVE)
        })?;
        let mut storage = Self::default();
        for cookie in saved.cookies.iter().filter(|cookie| !cookie.has_expired()) {
            storage.cookies.push(cookie.parameter(cookie.entry.read(file, secrets)?));
        }
        for SavedOrigin { origin, local_storage } in saved.origins {
            let entries = local_storage.iter().map(|entry| entry.read(file, secrets));
            let origin = origin.trim_end_matches('/').to_owned();
            storage.origins.push(StoredOrigin { origin, local_storage: entries.collect::<Result<_, _>>()? });
        }
        if storage.cookies.is_empty() && storage.origins.iter().all(|origin| origin.local_storage.is_empty()) {
            let lack = if saved.cookies.is_empty() { "no cookie and no local storage" } else { "only expired cookies" };
            return Err(Failure::new(format!("{file} holds {lack}"), HOW_TO_SAVE));
        }
        Ok(storage)
    }
}

impl SavedCookie {
    fn has_expired(&self) -> bool {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64();
        self.expires.is_some_and(|expires| (0.0..now).contains(&expires))
    }

    /// It has no expiry: no browser outlives its run.
    fn parameter(&self, (name, value): (String, String)) -> Value {
        let path = self.path.as_deref().unwrap_or("/");
        let mut parameter = json!({
            "name": name, "value": value, "domain": self.domain, "path": path,
            "httpOnly": self.http_only, "secure": self.secure,
        });
        // Other browsers save "None" for a cookie that did not say, which Chromium refuses unless it is secure.
        if let Some(same_site) =
            self.same_site.as_ref().filter(|same_site| self.secure || **same_site != SameSite::None)
        {
            parameter["sameSite"] = format!("{same_site:?}").into();
        }
        parameter
    }
}

impl Entry {
    fn read(&self, file: &str, secrets: &mut Secrets) -> Result<(String, String), Failure> {
        let value = secrets.expand(&self.value, file)?;
        let inside = serde_json::from_str(&value).unwrap_or(Value::Null);
        for token in strings(&inside).into_iter().chain([&*value]).filter(|token| token.len() >= SHORTEST_TOKEN) {
            secrets.add(&self.name, token);
        }
        Ok((self.name.clone(), value))
    }
}

/// Applications keep a token in a JSON record, and send it by itself.
fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) if !text.contains(' ') => vec![text],
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        Value::Object(fields) => fields.values().flat_map(strings).collect(),
        _ => vec![],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cookies_are_ready_for_the_browser_and_tokens_are_secret() {
        let saved = json!({
            "cookies": [
                {"name": "sid", "value": "0123456789abcdef", "domain": "localhost", "expires": -1, "sameSite": "None"},
                {"name": "old", "value": "1", "domain": "localhost", "expires": 1000.5},
            ],
            "origins": [{"origin": "http://localhost/", "localStorage": [
                {"name": "auth", "value": r#"{"user": {"token": "fedcba9876543210"}, "theme": "dark"}"#},
            ]}],
        });
        let mut secrets = Secrets::default();
        let storage = Storage::parse(&saved.to_string(), "state.json", &mut secrets).unwrap();
        let cookie = json!({
            "name": "sid", "value": "0123456789abcdef", "domain": "localhost", "path": "/",
            "httpOnly": false, "secure": false,
        });
        assert_eq!(storage.cookies, [cookie]);
        assert_eq!(storage.origins[0].origin, "http://localhost");
        assert_eq!(secrets.redactor().text("0123456789abcdef fedcba9876543210 dark"), "${sid} ${auth} dark");
    }

    #[test]
    fn useless_files_are_refused_without_being_quoted() {
        let cases = [
            (r#"{"cookies": "0123456789abcdef"}"#, "is not a storage state"),
            ("{}", "holds no cookie"),
            (r#"{"cookies": [{"name": "a", "value": "0123456789abcdef", "domain": "b", "expires": 1}]}"#, "expired"),
        ];
        for (text, cause) in cases {
            let error = Storage::parse(text, "state.json", &mut Secrets::default()).err().unwrap().to_string();
            assert!(error.contains(cause) && !error.contains("0123"), "{error}");
        }
    }
}
