//! What a file holds, by its name and its first bytes.

use patchwalk_model::patch::Language;

use crate::item::{Content, Item};

const OTHER_CODE: [&str; 26] = [
    "bash", "bsh", "coffee", "dll", "el", "exe", "groovy", "jar", "asar", "jsx", "lua", "php", "pl", "pm", "pyc",
    "qml", "r", "rb", "scm", "sh", "svelte", "tcl", "ts", "tsx", "vue", "wasm",
];
const MARKUP: [&str; 17] = [
    "ejs", "erb", "fxml", "glade", "hbs", "j2", "jinja", "jinja2", "jsp", "njk", "tmpl", "twig", "ui", "xcu", "xhtml",
    "xml", "xul",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Script,
    /// Markup, which may have scripts in it.
    Page,
    Classes,
    Elf,
    Python,
    /// Code that there is no reader for.
    OtherCode,
    Styles,
    Markup,
    /// Lines of `key = text`.
    Properties,
    Json,
    /// A compiled gettext catalogue.
    Catalogue,
    Data,
}

impl Kind {
    pub fn of(item: &Item<'_>) -> Self {
        match item.extension().as_str() {
            _ if matches!(item.content, Content::Classes(_)) => Self::Classes,
            _ if item.path.ends_with(".d.ts") => Self::Data,
            "js" | "mjs" | "cjs" | "jsm" => Self::Script,
            "html" | "htm" => Self::Page,
            "class" => Self::Classes,
            "py" if is_a_python_test(item) => Self::Data,
            "py" | "pyw" => Self::Python,
            "css" | "qss" => Self::Styles,
            "properties" | "props" | "ini" | "ftl" | "desktop" => Self::Properties,
            "json" => Self::Json,
            "mo" => Self::Catalogue,
            extension if MARKUP.contains(&extension) => Self::Markup,
            extension if OTHER_CODE.contains(&extension) => Self::OtherCode,
            _ => Self::by_content(&item.head(128).unwrap_or_default()),
        }
    }

    fn by_content(head: &[u8]) -> Self {
        let first_line = String::from_utf8_lossy(head.split(|byte| *byte == b'\n').next().unwrap_or_default());
        match head {
            [0x7f, b'E', b'L', b'F', ..] => Self::Elf,
            [b'#', b'!', ..] if first_line.contains("python") => Self::Python,
            [b'#', b'!', ..] if first_line.contains("node") => Self::Script,
            [b'#', b'!', ..] => Self::OtherCode,
            _ => Self::Data,
        }
    }

    pub fn language(self) -> Option<Language> {
        match self {
            Self::Script | Self::Page => Some(Language::JavaScript),
            Self::Classes => Some(Language::Jvm),
            Self::Elf => Some(Language::Native),
            Self::Python => Some(Language::Python),
            _ => None,
        }
    }
}

/// Python's packages often ship their tests, which no application runs.
fn is_a_python_test(item: &Item<'_>) -> bool {
    let is_among_tests = item.path.split('/').any(|folder| folder == "tests" || folder == "test");
    item.name() == "tests.py" || is_among_tests && item.name().starts_with("test")
}
