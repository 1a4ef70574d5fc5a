//! A site behind a proxy, with a private certificate authority and HTTP Basic.

use crate::support::{Host, ONCE, PATCHED, Stage};

const PASSWORD: &str = "made-up pass:word";

#[test]
fn site_is_reached_only_with_all_three() {
    let stage = Stage::with_pages("counter", PATCHED).env("STAGING", PASSWORD).env("SSL_CERT_FILE", "");
    stage.shell(
        "new='openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes'
        for name in other ours; do $new -subj /CN=$name -keyout $name.key -out $name.pem; done
        $new -subj /CN=site -CA ours.pem -CAkey ours.key -keyout site.key -out site.pem \
            -addext basicConstraints=CA:FALSE -addext subjectAltName=DNS:before.staging.test,DNS:after.staging.test
        cat other.pem ours.pem >'our CAs.pem'",
    );
    let host = Host::start(&stage, "staging.py", &[&format!("ada:{PASSWORD}"), "bob:made-up@key"]);
    let stage = stage.comparing(&["https://before.staging.test/", "https://after.staging.test/", "--rate", "1000"]);
    let check = |login: &str, authority: &str, user: &str| {
        let proxy = format!("http://{user}:made-up%40key@{}", host.address);
        let run = stage.check(&[ONCE, &["--http-auth", login, "--ca-cert", authority, "--proxy", &proxy]].concat());
        run.expect_hidden("made-up");
        run
    };
    check("ada:wrong", "our CAs.pem", "bob").expect_refusal("status 401", "--http-auth");
    check("ada:${STAGING}", "other.pem", "bob").expect_refusal("ERR_CERT_AUTHORITY_INVALID", "--ca-cert");
    check("ada:${STAGING}", "our CAs.pem", "eve").expect_refusal("status 407", "--proxy");
    check("ada:${STAGING}", "our CAs.pem", "bob").expect_miscount();
}
