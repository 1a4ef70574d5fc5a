//! Whatever is in a bundle, a report, a link or a step, reading it gives a result or an error. `make fuzz` runs long.

use std::io::{Cursor, Read, Write};
use std::sync::LazyLock;

use patchwalk_core::Bundle;
use patchwalk_core::export::graph;
use patchwalk_core::phrase::{self, Phrase};
use patchwalk_core::present::page;
use patchwalk_core::present::route::Route;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

/// Each entry, with a pointer to every value in it.
static ENTRIES: LazyLock<Vec<(String, Value, Vec<String>)>> = LazyLock::new(|| {
    let mut archive = ZipArchive::new(Cursor::new(include_bytes!("formats/1.pwalk"))).unwrap();
    let length = archive.len();
    let entry = |index| {
        let (mut entry, mut text, mut pointers) = (archive.by_index(index).unwrap(), String::new(), Vec::new());
        entry.read_to_string(&mut text).unwrap();
        let content = serde_json::from_str(&text).unwrap();
        point_at(&content, String::new(), &mut pointers);
        (entry.name().to_owned(), content, pointers)
    };
    (0..length).map(entry).collect()
});

fn point_at(value: &Value, pointer: String, pointers: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            (0..).zip(items).for_each(|(at, item)| point_at(item, format!("{pointer}/{at}"), pointers))
        }
        Value::Object(fields) => {
            fields.iter().for_each(|(name, it)| point_at(it, format!("{pointer}/{name}"), pointers))
        }
        _ => {}
    }
    pointers.push(pointer);
}

/// Mostly a value of the same kind, so that the damage gets past the parser.
fn damage(content: &mut Value, pointers: &[String], place: Index, donor: Index) {
    let pointer = &pointers[place.index(pointers.len())];
    let Some(old) = content.pointer(pointer) else { return };
    let others = pointers.iter().filter_map(|pointer| content.pointer(pointer)).cloned();
    let extremes = [json!(0), json!(u64::MAX), json!(""), json!("é\u{0}"), json!([]), json!(true), json!(false)];
    let is_alike = |other: &Value| old.is_null() || std::mem::discriminant(other) == std::mem::discriminant(old);
    let alike = Vec::from_iter(others.step_by(7).chain(extremes).filter(is_alike).chain([Value::Null]));
    *content.pointer_mut(pointer).unwrap() = donor.get(&alike).clone();
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn damaged_bundle_that_opens_can_be_judged_and_shown(damages in prop::collection::vec(any::<[Index; 3]>(), 1..4)) {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (number, (name, content, pointers)) in ENTRIES.iter().enumerate() {
            let mut content = content.clone();
            for [_, place, donor] in damages.iter().filter(|[entry, ..]| entry.index(ENTRIES.len()) == number) {
                damage(&mut content, pointers, *place, *donor);
            }
            archive.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored)).unwrap();
            archive.write_all(content.to_string().as_bytes()).unwrap();
        }
        let bytes = archive.finish().unwrap().into_inner();
        if let Ok(bundle) = Bundle::open(&bytes) {
            let summary = bundle.judge(bundle.oracle());
            prop_assert!(page::body(&summary, &summary.about.review, &[]).ends_with("</body>"));
            prop_assert!(graph::dot(&bundle.evidence(bundle.oracle()).graphs.before).starts_with("digraph"));
        }
    }

    #[test]
    fn damaged_report_gives_a_shorter_bundle_or_itself(
        page in "\u{feff}?<( id=\"(bundle|front)\">|[<> \r\n=é]|UEsD|eyJyZXZpZXciOnt9fQ==|[A-z]){0,12}",
    ) {
        let (bundle, _) = page::unpack(page.clone().into_bytes());
        prop_assert!(bundle.len() < page.len() || bundle == page.as_bytes());
        prop_assert!(Bundle::open(&bundle).is_err());
    }

    #[test]
    fn damaged_link_leads_to_a_page_whose_own_link_is_stable(
        link in "#(/(finding|graph|path|tests|errors|step|[0-9a-f%é]{0,22})){0,3}([?&](q|page|event|show|finding|oracle)=[0-9a-f%é]{0,22}){0,3}",
    ) {
        let own = Route::parse(&link).to_string();
        prop_assert_eq!(Route::parse(&own).to_string(), own);
    }

    #[test]
    fn step_is_read_only_if_it_names_something(text in "((click|type|into|in|the|button|text field|[0-9]|[\"'“”#.é\u{feff}\r\n-]) ?){0,12}") {
        for (_, line) in phrase::lines(&text).filter(|(_, line)| line.parse::<Phrase>().is_ok()) {
            prop_assert!(line.contains(['"', '\'', '“', '”']) || line.contains("button") || line.contains("field"));
        }
    }
}
