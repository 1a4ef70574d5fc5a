//! The functions of scripts and pages. Minifying, renamed chunks and renumbered modules make no difference to them.

mod modules;
mod naming;
mod nesting;
mod positions;
mod shapes;

use std::sync::LazyLock;

use oxc_allocator::Allocator;
use oxc_parser::{ParseOptions, Parser};
use oxc_semantic::SemanticBuilder;
use oxc_span::SourceType;
use regex::Regex;

pub(crate) use self::naming::{names, source_map};
use crate::code::{Code, hash};
use crate::context::Context;

static SCRIPT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?is)<!--.*?(?:-->|\z)|<script(\s[^>]*)?>(.*?)(?:</script|\z)").expect("it is a pattern")
});
static TYPE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?i)\stype\s*=\s*["']?([^"'\s]+)"#).expect("it is a pattern"));

/// Nothing if it cannot be parsed.
pub(crate) fn read(source: &str, file: u64, context: &Context<'_>) -> Option<Code> {
    if nesting::is_too_deep(source) {
        return None;
    }
    let options =
        ParseOptions { allow_return_outside_function: true, preserve_parens: false, ..ParseOptions::default() };
    [SourceType::unambiguous(), SourceType::mjs()].into_iter().find_map(|kind| {
        let allocator = Allocator::default();
        let parsed = Parser::new(&allocator, source, kind).with_options(options).parse();
        if parsed.panicked {
            return None;
        }
        let semantic = SemanticBuilder::new().with_build_nodes(true).build(&parsed.program).semantic;
        Some(shapes::read(&semantic, file, context))
    })
}

/// The scripts that are written in a page. In a template, one may not be JavaScript until it has been filled in.
pub(crate) fn read_page(page: &str, file: u64, context: &Context<'_>) -> Code {
    // A browser does the same before it counts offsets.
    let page = page.replace("\r\n", "\n").replace('\r', "\n");
    let (mut all, mut line, mut counted) = (Code::default(), 0, 0);
    for (number, found) in SCRIPT.captures_iter(&page).enumerate() {
        let Some(script) = found.get(2).filter(|script| !script.as_str().trim().is_empty()) else { continue };
        let kind = found.get(1).and_then(|tag| TYPE.captures(tag.as_str())).map(|kind| kind[1].to_lowercase());
        if kind.is_some_and(|kind| kind != "module" && !kind.ends_with("script")) {
            continue;
        }
        let Some(code) = read(script.as_str(), hash((file, number)), context) else {
            all.unread = Some(hash((all.unread, script.as_str())));
            continue;
        };
        line += page[counted..script.start()].matches('\n').count() as u32;
        counted = script.start();
        let first = all.functions.len();
        all.names.extend(code.names);
        for mut function in code.functions {
            function.parent = function.parent.map(|(parent, strings)| (first + parent, strings));
            function.position = function.position.map(|(own, column)| (line + own, column));
            all.functions.push(function);
        }
    }
    all
}
