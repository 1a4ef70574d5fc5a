use super::{damage, edit, patch};
use crate::code::is_telling;
use crate::kind::Kind;
use crate::{bindings, css, resources};

const SHEET: &str = "/* menus */\n.menu > li a { color: red; margin: 0 auto; }\n@media (max-width: 40em) {\n  .menu { top: 0; }\n}\n.menu { top: 0; }";
const TEMPLATE: &str = r#"<!-- old --><h1 class="title">{% trans "Your pages" %}</h1> <button>Save
    draft</button><input name="password" value="hunter two">"#;
const PROPERTIES: &str = "# Menus\nsave = Save the \\\n   notes\nclose: Schlie\\u00dfen\ndb.password = hunter two\n";

fn catalogue(date: &str, translation: &str) -> Vec<u8> {
    let (mut numbers, mut strings) = (vec![0x9504_12de, 0, 2, 20, 36], String::new());
    for text in ["", "Save", date, translation] {
        numbers.extend([text.len() as u32, 52 + strings.len() as u32]);
        strings.extend([text, "\0"]);
    }
    numbers.into_iter().flat_map(u32::to_le_bytes).chain(strings.bytes()).collect()
}

#[test]
fn changed_rule_is_told_by_its_selector() {
    let minified = ".menu>li a{color:red;margin:0 auto}@media (max-width:40em){.menu{top:0}}.menu{top:0}";
    assert_eq!(patch(&[("a.css", SHEET)], &[("a.css", minified)]).texts(), [""; 0]);
    assert_eq!(edit("a.css", SHEET, "0 auto", "0").texts(), [".menu > li a"]);
    assert_eq!(edit("a.css", SHEET, "40em", "50em").texts(), [".menu"]);
    assert_eq!(edit("a.css", SHEET, "/* menus */", &"a{(".repeat(50_000)).changes.files.len(), 1);
}

#[test]
fn only_new_texts_are_listed() {
    for (path, text, old, new, texts) in [
        ("a.html", TEMPLATE, "Your pages", "My pages", &["My pages"][..]),
        ("a.ui", TEMPLATE, "draft", "copy", &["Save copy"]),
        ("a.html", TEMPLATE, "<!-- old -->", "<!-- new -->\n", &[]),
        ("a.html", TEMPLATE, "hunter two", "hunter three", &[]),
        ("a.properties", PROPERTIES, "notes", "text", &["Save the text"]),
        ("a.properties", PROPERTIES, "close", "quit", &["Schließen"]),
        ("a.properties", PROPERTIES, "hunter two", "hunter three", &[]),
        ("en.json", r#"{"menu": {"save": "Save", "open": "Open"}}"#, "Open", "Load", &["Load"]),
    ] {
        assert_eq!(edit(path, text, old, new).texts(), texts, "{new}");
    }
    let outcome = patch(&[("de.mo", catalogue("Monday", "Sichern"))], &[("de.mo", catalogue("Friday", "Speichern"))]);
    assert_eq!(outcome.texts(), ["Speichern"]);
}

#[test]
fn damaged_resource_gives_only_short_texts() {
    let bound = BINDINGS.map(|(_, text)| text).join("\n");
    let clean = [
        &catalogue("Monday", "Sichern"),
        PROPERTIES.as_bytes(),
        TEMPLATE.as_bytes(),
        SHEET.as_bytes(),
        bound.as_bytes(),
    ]
    .concat();
    damage::check(&clean, |bytes| {
        let (text, context) = (String::from_utf8_lossy(bytes), damage::context());
        let tables =
            [Kind::Catalogue, Kind::Properties].map(|kind| resources::in_table(kind, bytes, &context)).concat();
        assert!(tables.iter().chain(&resources::in_markup(&text, &context)).all(|(text, _)| is_telling(text)));
        let bound = [Kind::Markup, Kind::Properties].map(|kind| bindings::read(kind, bytes)).concat();
        assert!(bound.iter().all(|(name, command)| !name.is_empty() && is_telling(command)));
        assert!(css::rules(&text).iter().all(|(selector, _)| selector.len() <= 120));
    });
}

const BINDINGS: [(&str, &str); 4] = [
    ("actions.xml", "<ACTION NAME=\"other\">close();</ACTION><ACTION NAME=\"recount\">view.on_count(1);</ACTION>"),
    ("main.ui", "<object class=\"GtkButton\" id=\"recount\"><signal name=\"clicked\" handler=\"on_count\"/></object>"),
    ("main.fxml", "<Button fx:id=\"recount\" onAction=\"#on_count\"/>"),
    ("gui.props", "other.code=close();\nrecount.code=new Gutter();"),
];

#[test]
fn a_command_that_names_a_caller_leads_to_the_function() {
    let old = "def total():\n    return 1\nclass Gutter:\n    def on_count(self):\n        total()\n";
    let new = old.replace('1', "2");
    for binding in BINDINGS {
        let side = |code| [("notes.py", code), binding, ("texts.properties", "recount.label=Recount lines")];
        let outcome = patch(&side(old), &side(&new));
        let leads = outcome.leads(patchwalk_model::patch::LeadSource::Caller);
        assert!(leads.starts_with(&["Recount lines", "recount"]) && !leads.contains(&"other"), "{leads:?}");
    }
}
