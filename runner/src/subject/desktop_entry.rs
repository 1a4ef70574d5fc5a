//! The command that a desktop entry starts.

/// The entry's `Exec` as a shell command line without its field codes, unless menus do not show the entry.
pub(super) fn command(entry: &str) -> Option<String> {
    let lines = entry.trim_start_matches('\u{feff}').lines().map(str::trim);
    let group = lines.skip_while(|line| *line != "[Desktop Entry]").skip(1).take_while(|line| !line.starts_with('['));
    let pairs: Vec<_> = group.filter_map(|line| line.split_once('=')).collect();
    let value = |wanted: &str| pairs.iter().find(|(key, _)| key.trim() == wanted).map(|(_, value)| value.trim());
    if [value("NoDisplay"), value("Hidden")].contains(&Some("true")) {
        return None;
    }
    let exec = value("Exec")?.split(r"\\").map(|part| part.replace(r"\s", " ")).collect::<Vec<_>>().join(r"\");
    let words: Vec<_> = shlex::split(&exec)?.iter().filter_map(|word| without_field_codes(word)).collect();
    shlex::try_join(words.iter().map(String::as_str)).ok().filter(|command| !command.is_empty())
}

/// Gives `None` for a word that held nothing else.
fn without_field_codes(word: &str) -> Option<String> {
    let mut kept = String::new();
    let mut characters = word.chars();
    while let Some(character) = characters.next() {
        if character != '%' || characters.next() == Some('%') {
            kept.push(character);
        }
    }
    (word.is_empty() || !kept.is_empty()).then_some(kept)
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
    fn actions_and_hidden_entries_start_nothing() {
        assert_eq!(command("[Desktop Entry]\nName=Notes\n[Desktop Action new]\nExec=notes --new"), None);
        assert_eq!(command("[Desktop Entry]\nExec=notes-url-handler %u\nNoDisplay=true"), None);
    }

    #[test]
    fn damaged_entry_gives_a_whole_command_or_none() {
        crate::damage::check("[Desktop Entry]\nHidden=false\nExec=\"/opt/a\\sb\\\\\\\\\" 50%% %U\n", |text| {
            assert!(command(text).is_none_or(|command| shlex::split(&command).is_some()));
        });
    }
}
