//! Addresses, in forms that are the same for two versions of an application.

use percent_encoding::percent_decode_str;
use url::{Position, Url};

use crate::privacy::tokens;

/// Where a page is within its application.
pub(super) fn address(url: &Url) -> String {
    let rest = match url.scheme() {
        "http" | "https" => &url[Position::BeforePath..],
        // The two versions are installed in different folders.
        "file" => &url[Position::BeforePath..][url.path().rfind('/').map_or(0, |slash| slash + 1)..],
        // What follows is made up by the browser, or is the page itself.
        "blob" | "data" => url.scheme(),
        _ => url.as_str(),
    };
    percent_decode_str(&tokens::address(rest.trim_end_matches(['#', '?']))).decode_utf8_lossy().into_owned()
}

/// Names a request without its query, and with its host only if that is not the application's.
pub(super) fn request_name(method: &str, url: &Url, is_own: bool) -> String {
    let place = match url.scheme() {
        "file" => address(url),
        _ if is_own => url.path().to_owned(),
        _ => url[..Position::AfterPath].replace(&url[Position::BeforeUsername..Position::BeforeHost], ""),
    };
    format!("{method} {}", tokens::address(&place))
}

#[cfg(test)]
mod tests {
    use patchwalk_core::state::route;

    use super::*;

    fn route_of(url: &str) -> String {
        route(&address(&url.parse().unwrap()))
    }

    #[test]
    fn records_and_filters_share_a_route() {
        assert_eq!(route_of("http://a/users/12/edit?tab=2#top"), route_of("http://b/users/7f3a/edit/"));
        assert_eq!(route_of("http://a/index.html"), route_of("http://a/#"));
        assert_eq!(route_of("file:///old/main.html"), route_of("file:///new/main.html"));
    }

    #[test]
    fn address_holds_no_token() {
        let url = "http://a/home?tab=1&access_token=0123456789abcdef#id_token=0123456789abcdef".parse().unwrap();
        assert_eq!(address(&url), "/home?tab=1&access_token=(a token)#id_token=(a token)");
    }

    #[test]
    fn screens_have_their_own() {
        assert_ne!(route_of("http://a/#/users"), route_of("http://a/#/groups"));
        assert_ne!(route_of("http://a/step1.html"), route_of("http://a/step2.html"));
    }

    #[test]
    fn request_is_named_without_credentials() {
        let url = "https://me:key@api.example.com/items?page=2".parse().unwrap();
        assert_eq!(request_name("GET", &url, false), "GET https://api.example.com/items");
        assert_eq!(request_name("PUT", &url, true), "PUT /items");
    }
}
