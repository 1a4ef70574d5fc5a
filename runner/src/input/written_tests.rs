//! The files of `--tests`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use patchwalk_core::phrase;
use patchwalk_core::plan::WrittenTest;

use crate::failure::Failure;
use crate::files;
use crate::input::guitar;

const LARGEST_FILE: u64 = 16;
const EXAMPLE: &str = r#"write a step on each line, such as `click button "Save"`, and `Test: NAME` before each test"#;

/// Each test with its name.
pub(crate) fn read(paths: &[PathBuf]) -> Result<Vec<(String, WrittenTest)>> {
    let of_file = |path: &Path| {
        let is_of_guitar = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("tst"));
        let text = if is_of_guitar { guitar::steps_of(path)? } else { files::text_of(path, LARGEST_FILE)? };
        parse(&text, &files::file_name(path))
    };
    Ok(paths.iter().map(|path| of_file(path)).collect::<Result<Vec<_>>>()?.concat())
}

fn parse(text: &str, file: &str) -> Result<Vec<(String, WrittenTest)>> {
    let mut tests = vec![(file.to_owned(), Vec::new())];
    for (number, line) in phrase::lines(text) {
        let place = format!("line {number} of {file}");
        match (line.split_once(':'), line.parse()) {
            (Some((word, name)), _) if word.trim().eq_ignore_ascii_case("test") => {
                tests.push((name.trim().to_owned(), Vec::new()));
            }
            (_, Ok(phrase)) => tests.last_mut().expect("there is always one").1.push((place, phrase)),
            (_, Err(error)) => bail!(Failure::new(format!("{place} is not a step: {error}"), EXAMPLE)),
        }
    }
    tests.retain(|(_, steps)| !steps.is_empty());
    ensure!(!tests.is_empty(), Failure::new(format!("{file} holds no step"), EXAMPLE));
    Ok(tests)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_reads_the_same_however_it_was_saved() {
        let clean = "click button \"A\"\nTest: Pay: twice\n1. click button \"Pay\"\n2. click button \"Pay\"\n";
        let saved =
            format!("\u{feff}{}", clean.replace('\n', "\r\n\r\n").replace("click", "Click").replace("Test", "TEST"));
        for text in [clean, &saved] {
            let tests = parse(text, "t.txt").unwrap();
            assert_eq!(
                Vec::from_iter(tests.iter().map(|(name, steps)| (&**name, steps.len()))),
                [("t.txt", 1), ("Pay: twice", 2)]
            );
        }
        assert!(parse("\npush it", "t.txt").unwrap_err().to_string().starts_with("line 2 of t.txt is not a step"));
    }

    #[test]
    fn damaged_file_gives_steps_or_a_message_with_its_name() {
        let clean = "# Pay\nTest: A\n1. Type \"é\" into text field 2 in dialog “B”\n- click the 'OK' button\n\
                     choose the file \"a\" in dialog \"Open\" (new version only)";
        crate::damage::check(clean, |text| match parse(text, "t.txt") {
            Ok(tests) => assert!(tests.iter().all(|(_, steps)| !steps.is_empty())),
            Err(error) => assert!(error.to_string().contains("t.txt")),
        });
    }
}
