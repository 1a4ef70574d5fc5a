//! A package's `triggers` file.

#[derive(Debug, Default, PartialEq)]
pub(super) struct Triggers {
    /// Each is a name, or a path under which any change counts.
    pub interests: Vec<String>,
    pub activations: Vec<String>,
}

impl Triggers {
    pub fn parse(text: &str) -> Self {
        let mut triggers = Self::default();
        for line in text.lines() {
            let words = Vec::from_iter(line.split('#').next().unwrap_or_default().split_whitespace());
            match words[..] {
                [_, name] if name.contains('\0') => {}
                [verb, name] if verb.starts_with("interest") => triggers.interests.push(name.to_owned()),
                [verb, name] if verb.starts_with("activate") => triggers.activations.push(name.to_owned()),
                _ => {}
            }
        }
        triggers
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damaged_file_gives_only_words_that_a_shell_can_take() {
        let text = "# Added by a tool\ninterest-noawait /usr/share/icons # all\n\n activate ldconfig\n";
        let triggers = Triggers::parse(text);
        assert!(triggers.interests == ["/usr/share/icons"] && triggers.activations == ["ldconfig"]);
        crate::damage::check(text, |text| {
            let Triggers { interests, activations } = Triggers::parse(text);
            assert!(interests.iter().chain(&activations).all(|name| shlex::try_quote(name).is_ok()));
        });
    }
}
