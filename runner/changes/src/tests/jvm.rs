use std::fs;

use patchwalk_model::patch::LeadSource;

use super::{build, damage, patch, replaced, zip};
use crate::{Entry, jvm};

const EXPORT: &str = r#"package notes;
class Export {
    // early
    Runnable saver() { return () -> show("Saved " + this); }
    Runnable printer() { return new Runnable() { public void run() { show("Printed"); } }; }
    void menu() { show("export-csv"); toCsv(3); }
    String toCsv(int kind) {
        try { switch (kind) { case 1: case 2: case 3: return ","; case 4: return ";"; } } catch (Error e) {}
        return kind > 70000 ? "many" : "few";
    }
    void show(String text) {}
    // late
}"#;

/// Each source's classes. One compiler makes them all, as it is slow to start.
fn compile<const N: usize>(sources: [&str; N]) -> [Vec<(String, Vec<u8>)>; N] {
    let compiler = r#"class Compiler { public static void main(String[] names) { for (String name : names)
        if (javax.tools.ToolProvider.getSystemJavaCompiler().run(null, null, null, "-g", "-d", name, name + ".java") != 0)
            System.exit(1); } }"#;
    let names: [_; N] = std::array::from_fn(|number| format!("v{number}"));
    let paths = names.each_ref().map(|name| format!("{name}.java"));
    let files = Vec::from_iter(paths.iter().map(String::as_str).zip(sources).chain([("Compiler.java", compiler)]));
    let folder = build(&files, &format!("java -XX:TieredStopAtLevel=1 Compiler.java {}", names.join(" ")));
    names.map(|name| {
        let entries = fs::read_dir(folder.path().join(name).join("notes")).unwrap().map(Result::unwrap);
        entries.map(|it| (format!("notes/{}", it.file_name().display()), fs::read(it.path()).unwrap())).collect()
    })
}

#[test]
fn only_edited_methods_change() {
    // With these in front, lambdas and inner classes get other numbers, and `ldc` becomes `ldc_w`.
    let constants = String::from_iter((0..200).map(|number| format!("show(\"{number}\");")));
    let padding = format!(
        "\n\nvoid pad() {{ {constants} Runnable a = () -> hashCode(), b = new Runnable() {{ public void run() {{}} }}; }}"
    );
    let [late, early, edited, lambda, inner] = compile([
        &replaced(EXPORT, "// late", &padding),
        &replaced(EXPORT, "// early", &padding),
        &replaced(EXPORT, "// early", &padding).replace("70000", "70001"),
        &replaced(EXPORT, "// early", &padding).replace("Saved", "Stored"),
        &replaced(EXPORT, "// early", &padding).replace("Printed", "Sent"),
    ]);
    let jar = |classes: &[(String, Vec<u8>)]| {
        zip(&[classes, &[("notes/texts.properties".to_owned(), b"export-csv.label = Export as CSV".to_vec())]].concat())
    };
    let to = |classes| patch(&[("lib/notes-1.9.jar", jar(&late))], &[("lib/notes-2.0.jar", jar(classes))]);
    assert_eq!(to(&early).names(), [""; 0]);
    assert_eq!(to(&lambda).names().concat().trim_end_matches(char::is_numeric), "notes.Export.lambda$saver$");
    assert_eq!(to(&inner).names(), ["notes.Export$2.run"]);

    let outcome = to(&edited);
    assert_eq!(
        (outcome.names(), &*outcome.changes.files[0].path),
        (vec!["notes.Export.toCsv".to_owned()], "lib/notes-2.0.jar")
    );
    let [class, name, descriptor] = ["notes/Export", "toCsv", "(I)Ljava/lang/String;"].map(str::to_owned);
    assert_eq!(outcome.entries(), [Entry::Method { class, name, descriptor }]);
    assert_eq!(outcome.leads(LeadSource::Caller), ["Export as CSV", "export-csv", "toCsv", "Export", "menu"]);
    assert!(to(&inner).leads(LeadSource::Caller).contains(&"printer"));

    let [before, after] = [&late, &edited].map(|all| Vec::from_iter(all.iter().map(|(path, bytes)| (&**path, bytes))));
    assert_eq!(patch(&before, &after).names(), ["notes.Export.toCsv"]);
}

#[test]
fn damaged_class_is_read_or_refused() {
    let [classes] = compile([EXPORT]);
    let (_, class) = classes.iter().find(|(path, _)| path == "notes/Export.class").unwrap();
    damage::check_code(class, |bytes| Some(jvm::read([Some(bytes.to_vec())])));
}
