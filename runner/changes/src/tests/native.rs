use std::fs;

use patchwalk_model::patch::LeadSource;

use super::{Outcome, build, damage, patch, replaced};
use crate::{Entry, native};

const NOTES: &str = r#"
#include <stdio.h>
#include <stdlib.h>
#define OWN static __attribute__((noipa))
/* early */
static int saved, printed;
OWN int twice(int number) { return 2 * number + saved; }
OWN int thrice(int number) { return 3 * number + printed; }
OWN double taxed(double price) { return price * 1.19; }
OWN int pick(int kind) {
    switch (kind) { case 0: return rand(); case 1: return getchar(); case 2: return twice(7); case 3: return thrice(8);
                    case 4: return saved++; case 5: return printed++; default: return 0; }
}
OWN int save(int count) { puts("Saved the notes"); return twice(count) + 1; }
OWN int parse(char *text) { return system(text) + 1; }
int main(int count, char **words) { puts("Export as CSV"); return save(count) + pick(count) + taxed(count) + parse(*words); }
"#;

fn compile(source: &str, options: &str) -> Vec<u8> {
    let folder = build(&[("notes.c", source)], &format!("cc -O2 -fno-toplevel-reorder {options} notes.c -o notes"));
    fs::read(folder.path().join("notes")).unwrap()
}

/// Its code, its strings and its variables all lie elsewhere.
fn moved(source: &str) -> String {
    let padding =
        r#"__asm__(".pushsection .text; .fill 4999; .popsection"); const char text[99] = "x"; char room[777];"#;
    replaced(source, "/* early */", padding)
}

fn versions(before: &[u8], after: &[u8]) -> Outcome {
    patch(&[("bin/notes", before)], &[("bin/notes", after)])
}

#[test]
fn moved_addresses_are_no_change() {
    for options in ["-s", "-s -no-pie -fno-pie", "-s -shared -fPIC", ""] {
        assert_eq!(versions(&compile(NOTES, options), &compile(&moved(NOTES), options)).names(), [""; 0], "{options}");
    }
}

#[test]
fn other_string_constant_or_callee_is_its_functions_change() {
    let before = [compile(NOTES, ""), compile(NOTES, "-s")];
    for (old, new, name) in [
        ("Saved the notes", "Saved the votes", "save"),
        ("1.19", "1.07", "taxed"),
        ("twice(count)", "thrice(count)", "save"),
        ("system(text)", "remove(text)", "parse"),
        ("2 * number", "4 * number", "twice"),
    ] {
        let source = moved(&replaced(NOTES, old, new));
        let [named, stripped] = [(0, ""), (1, "-s")].map(|(at, it)| versions(&before[at], &compile(&source, it)));
        assert_eq!(named.names(), [name]);
        assert_eq!(stripped.entries(), named.entries(), "{new}");
    }
}

#[test]
fn stripped_function_has_its_offset_in_the_file_and_its_strings() {
    let options = "-s -no-pie -fno-pie";
    let after = compile(&replaced(NOTES, "{ puts(\"Saved", "{ __asm__ volatile(\"std; cld\"); puts(\"Stored"), options);
    let outcome = versions(&compile(NOTES, options), &after);
    let [Entry::Instruction { file_offset }] = outcome.entries()[..] else { panic!("{:?}", outcome.names()) };
    assert!(after[file_offset as usize..][..16].windows(2).any(|code| code == [0xfd, 0xfc]));
    assert_eq!(outcome.leads(LeadSource::Function), ["Stored the notes"]);
    assert_eq!(outcome.leads(LeadSource::Caller), ["Export as CSV"]);
}

/// A stripped program laid out as Go's linker does it: no unwind tables, and strings that run into each other.
fn go_program(padding: usize, word: &str) -> Vec<u8> {
    let source = format!(
        r#".section .rodata; .fill {padding}; word: .ascii "{word}"; other: .ascii "Delete{padding}"
        .text; .globl _start; _start: .fill {padding}, 1, 0xcc
        save: lea word(%rip), %rax; mov $4, %ebx; ret
        main: lea other(%rip), %rax; mov $6, %ebx; call save; ret
        end:
        .section .go.buildinfo, "a"; .quad 0
        .section .gopclntab, "a"
        table: .long 0xfffffff1; .byte 0, 0, 1, 8; .quad 2, 0, _start, names - table, 0, 0, 0, functions - table
        names: .asciz "main.save", "main.main"
        functions: .long save - _start, 20, main - _start, 28, end - _start, 0, 0, 0, 10
        "#
    );
    fs::read(build(&[("go.s", &source)], "cc -nostdlib -static -s -Wl,-z,noseparate-code go.s -o go").path().join("go"))
        .unwrap()
}

#[test]
fn go_functions_are_named_by_the_runtimes_table() {
    let before = go_program(16, "Save");
    assert_eq!(versions(&before, &go_program(160, "Save")).names(), [""; 0]);
    let outcome = versions(&before, &go_program(160, "Keep"));
    assert_eq!((outcome.names(), outcome.texts()), (vec!["main.save".to_owned()], vec!["Keep"]));
}

#[test]
fn damaged_program_is_read_or_refused() {
    damage::check_code(&compile(NOTES, "-Wl,-z,noseparate-code,-z,norelro"), |bytes| native::read(bytes, 0));
}

#[test]
fn damaged_go_program_is_read_or_refused() {
    damage::check_code(&go_program(16, "Save"), |bytes| native::read(bytes, 0));
}
