use std::os::unix::fs::symlink;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngSeed, TestRunner};

use super::*;

const FILES: &[&str] = &["Index.HTML", "about.html", "app.js", "my café.txt", "docs/index.html", "img/a.png", ".env"];

#[test]
fn folder_is_served_as_by_a_static_host() {
    let folder = folder_of(FILES);
    let cases = [
        ("PAGE /", "Index.HTML"),
        ("PAGE /index.html", "Index.HTML"),
        ("GET /app.js?v=2", "app.js"),
        ("HEAD /app.js", ""),
        ("GET /my%20caf%C3%A9.txt", "my café.txt"),
        ("PAGE /about", "about.html"),
        ("PAGE /docs?a=1", "to http://app.localhost/docs/?a=1"),
        ("PAGE /docs/", "docs/index.html"),
        ("PAGE /orders/7", "Index.HTML"),
        ("PAGE /gone.html", "404"),
        ("GET /orders/7", "404"),
        ("GET /img/", "404"),
        ("PAGE /.env", "404"),
        ("POST /app.js", "405"),
        ("PAGE http://frame.localhost/about.html", "about.html"),
        ("GET http://app.localhost:81/app.js", "unreachable"),
        ("GET http://example.com/app.js", "unreachable"),
    ];
    expect(&site(&folder, "@/"), &cases);
}

#[test]
fn only_utf8_text_is_declared_as_such() {
    let folder = folder_of(FILES);
    fs::write(folder.path().join("about.html"), b"caf\xe9").unwrap();
    let site = site(&folder, "@/");
    for (line, kind) in [
        ("GET /app.js", "text/javascript; charset=utf-8"),
        ("GET /about", "text/html"),
        ("GET /img/a.png", "image/png"),
    ] {
        assert!(matches!(route(&site, line, &[]), Route::File(file) if file.header("content-type") == Some(kind)));
    }
}

#[test]
fn page_is_the_root_whatever_its_name() {
    let folder = folder_of(FILES);
    expect(&site(&folder, "@/about.html"), &[("PAGE /", "about.html"), ("GET /app.js", "app.js")]);
}

#[test]
fn page_in_a_shared_folder_is_served_alone() {
    let folder = folder_of(&[]);
    let [page, neighbour] = [(); 2].map(|()| tempfile::NamedTempFile::with_suffix_in(".html", "/tmp").unwrap());
    fs::write(&page, "page").unwrap();
    let line = format!("PAGE /{}", neighbour.path().file_name().unwrap().display());
    expect(&site(&folder, page.path().to_str().unwrap()), &[("PAGE /", "page"), (&line, "404")]);
}

#[test]
fn url_gives_the_origin_and_the_base_path() {
    let folder = folder_of(FILES);
    let site = site(&folder, "@/ --url https://example.com/shop");
    assert_eq!(site.url.as_str(), "https://example.com/shop/");
    expect(&site, &[("GET /shop/app.js", "app.js"), ("GET /app.js", "404"), ("PAGE /shop/cart", "Index.HTML")]);
}

#[test]
fn api_gets_its_port_and_what_the_folder_lacks() {
    let folder = folder_of(FILES);
    let cases = [
        ("GET /app.js", "app.js"),
        ("PAGE /orders", "Index.HTML"),
        ("GET /orders", "forward"),
        ("PAGE http://127.0.0.1:3001/", "forward"),
        ("DELETE http://localhost:3001/orders/7", "forward"),
        ("GET http://localhost:3002/", "unreachable"),
    ];
    expect(&site(&folder, "@/ --api true --api-url localhost:3001"), &cases);
}

#[test]
fn no_path_escapes_the_folder() {
    let folder =
        folder_of(&["app/index.html", "app/sub/page.html", "app/.secret", "secret", "secret.html", "app.html"]);
    fs::write(folder.path().join("index.html"), "secret").unwrap();
    for (target, link) in [("..", "up"), ("../secret", "out"), (".secret", "in"), ("../../secret", "sub/index.html")] {
        symlink(target, folder.path().join("app").join(link)).unwrap();
    }
    let site = site(&folder, "@/app");
    let absolute = folder.path().to_str().unwrap().replace('/', "%2f");
    let names = ["..", "%2e%2e", ".", "", "up", "out", "in", "sub", "app", "secret", ".secret", "%2esecret", "%00"];
    let names = select(names.into_iter().map(String::from).chain([absolute]).collect::<Vec<_>>());
    let paths = prop::collection::vec((names, select(vec!["/", "%2f", "%5c", ""])), 1..4);
    let config = ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(0), ..ProptestConfig::default() };
    let stays_inside = |parts: Vec<(String, &str)>| {
        let path: String = parts.iter().flat_map(|(name, separator)| [name, *separator]).collect();
        if let Route::File(file) = route(&site, &format!("PAGE http://app.localhost/{path}"), &[]) {
            prop_assert!(file.body.is_empty() || file.body == b"app/index.html", "{path}");
        }
        Ok(())
    };
    TestRunner::new(config).run(&paths, stays_inside).unwrap();
}
