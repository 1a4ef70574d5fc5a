//! What the name of a field, a header, a variable or an option says about its value.

/// The least secret first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Secrecy {
    /// The name is also used for plain data, as `key` and `state` are.
    Possible,
    /// A machine made it, so it is long.
    Token,
    /// A person chose it, so it may be anything.
    Password,
}

/// For each secrecy: the names that must be a word by themselves, and those that may lie inside one.
#[rustfmt::skip]
const NAMES: [(Secrecy, &[&str], &[&str]); 3] = [
    (
        Secrecy::Password,
        &["pass", "pwd", "pw", "pin", "otp", "totp", "cvv", "cvc", "psk", "senha", "heslo", "hasło", "haslo", "parola"],
        &[
            "password", "passwd", "passphrase", "passcode", "storepass", "keypass", "secret", "credential", "passwort",
            "kennwort", "motdepasse", "contraseña", "contrasena", "wachtwoord", "lösenord", "salasana", "şifre", "пароль",
            "密码", "密碼", "パスワード", "비밀번호",
        ],
    ),
    (
        Secrecy::Token,
        &["sid", "sig", "sess", "session", "auth", "dsn", "sas", "nonce"],
        &[
            "token", "csrf", "xsrf", "wpnonce", "viewstate", "apikey", "accesskey", "privatekey", "authkey", "licensekey",
            "sessid", "sessionid", "sessionkey", "jwt", "signature", "authorization", "bearer", "cookie", "hmac", "saml",
            "assertion", "verifier",
        ],
    ),
    (Secrecy::Possible, &["key", "code", "state", "ticket", "hash", "mac"], &[]),
];
/// After one of these, the name is of something about a secret, as in `--password-file` and `token_type`.
#[rustfmt::skip]
const ABOUT: &[&str] = &[
    "file", "path", "dir", "store", "type", "mode", "method", "name", "url", "uri", "length", "count", "hint", "expires",
    "ttl", "timeout", "required", "enabled", "algorithm",
];

impl Secrecy {
    /// `name` may be a path, such as `user[password]` or `session.id`.
    pub fn of(name: &str) -> Option<Self> {
        let mut path = name.rsplit(['.', '[', ']']).filter(|part| part.chars().any(char::is_alphabetic)).map(words);
        let own = path.next().filter(|own| !own.last().is_some_and(|last| ABOUT.contains(&last.as_str())))?;
        // What lies in `credentials` may be the user's name.
        let inherited = path.filter_map(|outer| Self::of_words(&outer)).max().map(|outer| outer.min(Self::Token));
        Self::of_words(&own).max(inherited)
    }

    fn of_words(words: &[String]) -> Option<Self> {
        let joined = words.concat().replace("secretar", "");
        let fits = |(_, whole, inner): &&(Self, &[&str], &[&str])| {
            words.iter().any(|word| whole.contains(&word.as_str())) || inner.iter().any(|name| joined.contains(name))
        };
        NAMES.iter().find(fits).map(|(secrecy, ..)| *secrecy)
    }
}

/// The words of `X-Api-Key`, `apiKey` or `password2`, in lower case.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for letter in name.chars() {
        spaced.extend((last.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.extend(letter.to_lowercase());
        last = letter;
    }
    spaced.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_counts_however_it_is_spelled() {
        for name in ["password2", "user[pwd]", "PGPASSWORD", "-Djavax.net.ssl.keyStorePassword", "Mot de passe :"] {
            assert_eq!(Secrecy::of(name), Some(Secrecy::Password), "{name}");
        }
        for name in ["session_id", "PHPSESSID", "X-Amz-Signature", "apiKey", "session.id", "credentials[0].value"] {
            assert_eq!(Secrecy::of(name), Some(Secrecy::Token), "{name}");
        }
        for name in ["token_type", "--password-store", "bypass", "author", "keyboard", "secretary", "[0]", ""] {
            assert_eq!(Secrecy::of(name), None, "{name}");
        }
    }
}
