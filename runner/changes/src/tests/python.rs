use std::fs;

use patchwalk_model::patch::LeadSource;

use super::{build, damage, edit, patch, replaced};
use crate::{Entry, python};

const VIEWS: &str = r#"PASSWORD = "hunter two"
routes = [path("pages/export/", export)]

class Page:
    """def not_code(): #"""
    @cached
    @route('edit',
           name="x")
    async def save(self, draft):
        def clean(text):
            return text.strip("'#")
        if draft:
            self.keep(1)
        self.show("Page saved", \
  draft)

def export(page): return page.rows[1:]
"#;

#[test]
fn comments_line_numbers_and_formatting_are_no_change() {
    let mut after =
        format!("# A comment.\n\n{VIEWS}").replace("def not_code()", "Other words").replace("'edit'", "\"edit\"");
    after = replaced(&after, "self.keep(1)", "self.keep(  # why\n1,\n            )").replace('\n', "\r\n");
    assert_eq!(patch(&[("views.py", VIEWS)], &[("views.py", &after)]).names(), [""; 0]);
}

#[test]
fn edit_is_its_own_functions_alone() {
    for (old, new, name) in [
        ("strip(\"'#\")", "strip(\"'#!\")", "Page.save.clean"),
        ("        self.show", "            self.show", "Page.save"),
        ("name=\"x\"", "name=\"y\"", "Page.save"),
        ("[1:]", "[2:]", "export"),
        ("pages/export/", "pages/out/", "(top level)"),
        ("def export", "def copy(page): pass\ndef export", "+copy"),
    ] {
        assert_eq!(edit("views.py", VIEWS, old, new).names(), [name]);
    }
}

#[test]
fn packages_own_tests_are_not_its_code() {
    assert_eq!(edit("shop/tests/test_views.py", VIEWS, "[1:]", "[2:]").names(), [""; 0]);
}

#[test]
fn entries_are_those_of_pythons_own_code_objects() {
    let list = "def show(code):\n print(code.co_name, code.co_firstlineno)\n \
                [show(it) for it in code.co_consts if hasattr(it, 'co_name')]\nshow(compile(open('views.py').read(), '', 'exec'))";
    let folder = build(&[("views.py", VIEWS), ("list.py", list)], "/usr/bin/python3 list.py | grep -v '^Page' > out");
    let entries = patch(&[], &[("views.py", VIEWS)]).entries().into_iter().map(|entry| match entry {
        Entry::Code { name, first_line } => format!("{name} {first_line}\n"),
        other => panic!("{other:?}"),
    });
    assert_eq!(String::from_iter(entries), fs::read_to_string(folder.path().join("out")).unwrap());
}

#[test]
fn leads_have_the_route_but_no_password() {
    assert_eq!(edit("views.py", VIEWS, "[1:]", "[2:]").leads(LeadSource::Caller), ["pages/export/", "export"]);
}

#[test]
fn damaged_module_is_read() {
    damage::check_code(VIEWS.as_bytes(), |bytes| {
        Some(python::read(&String::from_utf8_lossy(bytes), &damage::context()))
    });
}
