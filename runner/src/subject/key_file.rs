//! Files of `[Group]` and `key=value` lines, as desktop entries and a Flatpak's metadata are.

pub(crate) fn entries<'a>(text: &'a str, group: &str) -> Vec<(&'a str, &'a str)> {
    let heading = format!("[{group}]");
    let lines = text.lines().map(str::trim).skip_while(|line| *line != heading).skip(1);
    let lines = lines.take_while(|line| !line.starts_with('[')).filter(|line| !line.starts_with('#'));
    let pairs = lines.filter_map(|line| line.split_once('=')).map(|(key, value)| (key.trim_end(), value.trim_start()));
    pairs.filter(|(key, _)| !key.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damaged_file_gives_only_entries_with_a_key() {
        let clean = "[Application]\r\nname = a.b.C\n# old=1\ncommand=c --x=1\n\n[Environment]\nA=\n";
        assert_eq!(entries(clean, "Application"), [("name", "a.b.C"), ("command", "c --x=1")]);
        assert_eq!(entries(clean, "Environment"), [("A", "")]);
        crate::damage::check(clean, |text| {
            assert!(entries(text, "Application").iter().all(|(key, _)| !key.is_empty() && !key.contains(['=', '\n'])));
        });
    }
}
