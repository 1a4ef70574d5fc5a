//! These only ask for routes; nothing is sent.

use std::num::NonZero;
use std::time::Duration;

use super::*;

#[test]
fn hosts_as_people_type_them() {
    for (typed, inside, outside) in [
        (" API.Example.com ", "https://api.example.com:8443/", "https://api.example.com.test/"),
        ("example.com:80", "http://example.com/", "https://example.com/"),
        ("HTTPS://example.com/v1?a", "wss://example.com/", "http://example.com/"),
        ("*.example.com", "https://a.b.example.com/", "https://badexample.com/"),
        ("https://*.example.com", "https://a.example.com/", "https://example.com/"),
        ("[::1]:3000", "http://[::1]:3000/", "http://[::1]:3001/"),
        ("Bücher.example", "http://xn--bcher-kva.example/", "http://bucher.example/"),
    ] {
        let hosts: Hosts = typed.parse().unwrap();
        assert!(hosts.has(&inside.parse().unwrap()) && !hosts.has(&outside.parse().unwrap()), "{typed}");
    }
    for typed in ["", "*", "*.", "a.*.com", "a b", "a.com,b.com", "a.com:port", "*.127.0.0.1"] {
        assert!(typed.parse::<Hosts>().is_err(), "{typed}");
    }
}

#[test]
fn live_site_keeps_to_its_hosts_and_withholds_changes() {
    let folder = folder_of(&[]);
    let cases = [
        ("POST /search", "withheld"),
        ("GET /orders/7?_method=DELETE", "withheld"),
        ("GET /kunden/7/l%C3%B6schen", "withheld"),
        (r#"POST /graphql {"query": "query Orders { mutations }"}"#, "forward"),
        (r#"POST /graphql [{"query": "{ a }"}, {"query": "mutation { b }"}]"#, "withheld"),
        ("GET /graphql?query=mutation{b}", "withheld"),
        ("DELETE /orders/7", "withheld"),
        ("patch https://api.example.com/", "withheld"),
        ("GET https://api.example.com/", "forward"),
        ("GET https://example.com:8443/", "unreachable"),
        ("GET https://cdn.example.com/", "unreachable"),
    ];
    expect(&site(&folder, "https://example.com --allow-host api.example.com"), &cases);
    let overridden =
        route(&site(&folder, "https://example.com"), "GET /orders/7", &[("X-HTTP-Method-Override", "PUT")]);
    assert!(overridden == Route::Withheld);
    expect(&site(&folder, "https://example.com --allow-destructive"), &[("DELETE /orders/7", "forward")]);
}

#[test]
fn ignored_requests() {
    let site = site(&folder_of(&["index.html"]), "@/ --ignore-request /collect --ignore-request stats.");
    assert!(site.ignores("https://stats.example.com/") && !site.ignores("http://app.localhost/orders"));
}

#[test]
fn no_second_holds_more_than_the_rate() {
    let (limit, start) = (RateLimit::new(NonZero::new(3)), Instant::now());
    let asked = [0, 0, 900, 950, 950, 1000, 1000, 1200, 9000].map(|millis| start + Duration::from_millis(millis));
    let turns = asked.map(|now| limit.reserve(now));
    assert!(turns.windows(4).all(|turns| turns[3] - turns[0] > Duration::from_secs(1)));
    assert_eq!((&turns[..3], turns[8]), (&asked[..3], asked[8]));
}
