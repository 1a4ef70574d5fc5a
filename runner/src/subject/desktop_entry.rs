//! The command that a desktop entry starts.

use super::key_file;

/// The field codes that stand for a document.
const DOCUMENT_CODES: [char; 4] = ['f', 'F', 'u', 'U'];

pub(super) struct Entry<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Entry<'a> {
    pub fn parse(text: &'a str) -> Self {
        Self(key_file::entries(text.trim_start_matches('\u{feff}'), "Desktop Entry"))
    }

    pub fn value(&self, wanted: &str) -> Option<&'a str> {
        self.0.iter().find(|(key, _)| *key == wanted).map(|(_, value)| *value)
    }

    /// Its `Exec` as a shell command line without its field codes, unless menus do not show the entry.
    pub fn command(&self) -> Option<String> {
        self.line(false)
    }

    /// The same for opening `$DOCUMENT`, if it opens any.
    pub fn command_for_a_document(&self) -> Option<String> {
        let line = self.line(true).filter(|line| Some(line) != self.command().as_ref())?;
        // At the end it is added anyway.
        Some(line.strip_suffix(r#" "$DOCUMENT""#).unwrap_or(&line).to_owned())
    }

    fn line(&self, has_a_document: bool) -> Option<String> {
        if [self.value("NoDisplay"), self.value("Hidden")].contains(&Some("true")) {
            return None;
        }
        let parts = self.value("Exec")?.split(r"\\").map(|part| part.replace(r"\s", " "));
        let words = shlex::split(&Vec::from_iter(parts).join(r"\"))?;
        let name = self.value("Name").unwrap_or_default();
        let words = words.iter().map(|word| expand(word, name, has_a_document)).collect::<Option<Vec<_>>>()?;
        Some(Vec::from_iter(words.into_iter().filter(|word| !word.is_empty())).join(" "))
            .filter(|command| !command.is_empty())
    }
}

pub(super) fn command(entry: &str) -> Option<String> {
    Entry::parse(entry).command()
}

/// A word as the shell takes it. One that held only field codes comes out empty.
fn expand(word: &str, name: &str, has_a_document: bool) -> Option<String> {
    let (mut parts, mut characters) = (vec![String::new()], word.chars());
    while let Some(character) = characters.next() {
        match if character == '%' { characters.next() } else { Some('%') } {
            Some('%') => parts.last_mut()?.push(character),
            Some('c') => parts.last_mut()?.push_str(name),
            Some(code) if has_a_document && DOCUMENT_CODES.contains(&code) => parts.push(String::new()),
            _ => {}
        }
    }
    let quoted = parts.iter().map(|part| match part.is_empty() && !word.is_empty() {
        true => Some(String::new()),
        false => shlex::try_quote(part).ok().map(String::from),
    });
    Some(quoted.collect::<Option<Vec<_>>>()?.join(r#""$DOCUMENT""#))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn byte_order_mark_and_crlf() {
        assert_eq!(command("\u{feff}[Desktop Entry]\r\nExec = notes %F\r\n").as_deref(), Some("notes"));
    }

    #[test]
    fn quotes_and_percent_signs_survive() {
        let command = command("[Desktop Entry]\nExec=\"/opt/My App/run\" --zoom 50%% \"%u\"").unwrap();
        assert_eq!(shlex::split(&command).unwrap(), ["/opt/My App/run", "--zoom", "50%"]);
    }

    #[test]
    fn an_option_keeps_the_name_that_is_its_value() {
        let command = command("[Desktop Entry]\nName=My Notes\nExec=notes -qwindowtitle %c %u").unwrap();
        assert_eq!(shlex::split(&command).unwrap(), ["notes", "-qwindowtitle", "My Notes"]);
    }

    #[test]
    fn a_document_goes_where_its_field_code_is() {
        let opening = |exec: &str| Entry::parse(&format!("[Desktop Entry]\nExec={exec}")).command_for_a_document();
        assert_eq!(opening("notes --new %U").as_deref(), Some("notes --new"));
        assert_eq!(opening("notes -f%f --new").as_deref(), Some(r#"notes -f"$DOCUMENT" --new"#));
        assert_eq!(opening("notes %i"), None);
    }

    #[test]
    fn actions_and_hidden_entries_start_nothing() {
        assert_eq!(command("[Desktop Entry]\nName=Notes\n[Desktop Action new]\nExec=notes --new"), None);
        assert_eq!(command("[Desktop Entry]\nExec=notes-url-handler %u\nNoDisplay=true"), None);
    }

    #[test]
    fn damaged_entry_gives_a_whole_command_or_none() {
        crate::damage::check("[Desktop Entry]\nHidden=false\nExec=\"/opt/a\\sb\\\\\\\\\" 50%% %U\n", |text| {
            let commands = [command(text), Entry::parse(text).command_for_a_document()];
            assert!(commands.iter().flatten().all(|command| shlex::split(command).is_some()));
        });
    }
}
