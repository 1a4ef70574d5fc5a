//! What a function is called: in its script, and in the source that a source map tells of.

use std::borrow::Cow;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use oxc_ast::AstKind;
use oxc_ast::ast::{AssignmentTarget, BindingIdentifier, BindingPattern, Expression, PropertyKey};
use oxc_semantic::{AstNode, NodeId, Semantic, SymbolId};
use oxc_sourcemap::SourceMap;
use oxc_span::GetSpan;
use rustc_hash::FxHashMap;

use super::modules::module;
use crate::code::Code;

const MAP_COMMENT: &str = "//# sourceMappingURL=";
/// Past this column, a line number alone does not find a function.
const LONG_LINE: u32 = 200;
/// How far out a function with no name looks for one that has.
const MAX_LEVELS: usize = 8;
/// A mapping that begins further back belongs to other code.
const MAX_MAPPING_LENGTH: u32 = 40;

pub(super) struct Name<'a> {
    /// Empty if it has none.
    pub text: String,
    pub is_lasting: bool,
    pub property: Option<&'a str>,
    pub binding: Option<Binding>,
    /// Of the name, or else of the function.
    pub offset: u32,
}

pub(super) enum Binding {
    Variable(SymbolId),
    Module(u64),
}

/// Minifiers make up short names, and bundlers tell equal ones apart with `$1` or `$2`.
pub(super) fn is_lasting(variable: &str) -> bool {
    variable.len() > 3 && variable.rsplit_once('$').is_none_or(|(_, end)| end.parse::<u32>().is_err())
}

pub(super) fn name_of<'a>(semantic: &Semantic<'a>, node: &AstNode<'a>) -> Name<'a> {
    let span = node.kind().span();
    let unnamed = Name { text: String::new(), is_lasting: false, property: None, binding: None, offset: span.start };
    let variable = |name: &str, id: Option<SymbolId>, offset| Name {
        text: name.to_owned(),
        is_lasting: is_lasting(name),
        property: None,
        binding: id.map(Binding::Variable),
        offset,
    };
    let declared = |name: &BindingIdentifier<'a>| variable(&name.name, name.symbol_id.get(), name.span.start);
    let property = |owner: Option<&str>, name: &'a str, offset| Name {
        text: owner
            .filter(|owner| is_lasting(owner))
            .map_or_else(|| name.to_owned(), |owner| format!("{owner}.{name}")),
        is_lasting: name.len() > 2,
        property: Some(name),
        binding: None,
        offset,
    };
    let member = |key: &PropertyKey<'a>| {
        let class = semantic.nodes().ancestor_kinds(node.id()).nth(2).and_then(|kind| kind.as_class()?.id.as_ref());
        let name = match key {
            PropertyKey::StaticIdentifier(name) => name.name.as_str(),
            PropertyKey::StringLiteral(name) => name.value.as_str(),
            PropertyKey::PrivateIdentifier(name) if is_lasting(&name.name) => name.name.as_str(),
            _ => return None,
        };
        Some(property(class.map(|class| class.name.as_str()), name, key.span().start))
    };
    let given = match semantic.nodes().parent_kind(node.id()) {
        AstKind::VariableDeclarator(declarator) => match &declarator.id {
            BindingPattern::BindingIdentifier(name) => Some(declared(name)),
            _ => None,
        },
        AstKind::ObjectProperty(own) => match module(own) {
            Some((number, _)) => return Name { binding: Some(Binding::Module(number)), ..unnamed },
            None => member(&own.key),
        },
        AstKind::MethodDefinition(method) => member(&method.key),
        AstKind::PropertyDefinition(field) => member(&field.key),
        AstKind::AssignmentExpression(assignment) => match &assignment.left {
            AssignmentTarget::StaticMemberExpression(target) => {
                Some(property(owner(&target.object), target.property.name.as_str(), target.property.span.start))
            }
            AssignmentTarget::AssignmentTargetIdentifier(name) => Some(variable(&name.name, None, name.span.start)),
            _ => None,
        },
        _ => None,
    };
    let own = node.kind().as_function().and_then(|function| function.id.as_ref());
    given.or(own.map(declared)).unwrap_or(unnamed)
}

/// The variable or the property that a value is given to.
pub(super) fn holder<'a>(semantic: &Semantic<'a>, value: NodeId) -> Option<Cow<'a, str>> {
    match semantic.nodes().ancestor_kinds(value).take(2).find(|kind| kind.as_logical_expression().is_none())? {
        AstKind::ObjectProperty(property) => property.key.static_name(),
        AstKind::VariableDeclarator(variable) => Some(variable.id.get_binding_identifier()?.name.as_str().into()),
        AstKind::AssignmentExpression(assignment) => assignment.left.get_identifier_name().map(Cow::from),
        _ => None,
    }
}

/// `Notes`, of `Notes` or `Notes.prototype`.
fn owner<'a>(object: &Expression<'a>) -> Option<&'a str> {
    match object {
        Expression::Identifier(name) => Some(name.name.as_str()),
        Expression::StaticMemberExpression(member) if member.property.name == "prototype" => {
            member.object.get_identifier_reference().map(|name| name.name.as_str())
        }
        _ => None,
    }
}

/// The text of a script's source map, if that is in the script or among the files.
pub(crate) fn source_map(path: &str, script: &str, read: impl Fn(&str) -> Option<Vec<u8>>) -> Option<String> {
    let address = script.rsplit_once(MAP_COMMENT).and_then(|(_, rest)| rest.split_whitespace().next());
    let named = address.and_then(|address| match address.split_once(";base64,") {
        Some((_, data)) => BASE64_STANDARD.decode(data).ok(),
        None => read(&format!("{}{}", path.trim_end_matches(|letter| letter != '/'), address.trim_start_matches("./"))),
    });
    String::from_utf8(named.or_else(|| read(&format!("{path}.map")))?).ok()
}

/// A name comes with a place unless it is enough to find the function by.
pub(crate) fn names(code: &Code, indexes: &[usize], map: Option<&str>) -> Vec<String> {
    let map = map.and_then(|text| SourceMap::from_json_string(text).ok());
    let table = map.as_ref().map(SourceMap::generate_lookup_table).unwrap_or_default();
    let (mut bearers, mut in_a_line) = (FxHashMap::<&str, usize>::default(), FxHashMap::<_, usize>::default());
    for function in &code.functions {
        *bearers.entry(&function.name).or_default() += 1;
        *in_a_line.entry((&function.name, function.position.map(|(line, _)| line))).or_default() += 1;
    }
    let in_the_source = |index: usize| {
        let (line, column) = code.functions[index].position?;
        let token = map.as_ref()?.lookup_source_view_token(&table, line, column)?;
        (token.get_source().is_some() && column.abs_diff(token.get_dst_col()) <= MAX_MAPPING_LENGTH).then_some(token)
    };
    let own_name = |index: usize| {
        let function = &code.functions[index];
        let is_here = |column| function.position.is_some_and(|(_, own)| own == column);
        let original = in_the_source(index).filter(|token| is_here(token.get_dst_col())).and_then(|it| it.get_name());
        (function.position.is_some() && !function.name.is_empty()).then(|| original.unwrap_or(&function.name))
    };
    let name = |&index: &usize| {
        let function = &code.functions[index];
        let Some((line, column)) = function.position else { return function.name.clone() };
        let mut outer =
            std::iter::successors(Some(index), |inner| Some(code.functions[*inner].parent?.0)).take(MAX_LEVELS);
        let name = match (own_name(index), outer.find_map(own_name)) {
            (Some(own), _) => own.to_owned(),
            (None, Some(outer)) => format!("function in {outer}"),
            (None, None) => "function".to_owned(),
        };
        match in_the_source(index) {
            Some(token) => {
                let source = token.get_source().unwrap_or_default();
                let source =
                    source.rsplit("node_modules/").next().unwrap_or(source).rsplit("./").next().unwrap_or(source);
                format!("{name} ({source}:{})", token.get_src_line().saturating_add(1))
            }
            None if function.name.len() > 2 && bearers[function.name.as_str()] == 1 => name,
            None if column < LONG_LINE && in_a_line[&(&function.name, Some(line))] == 1 => {
                format!("{name} (line {})", line + 1)
            }
            None => format!("{name} ({}:{})", line + 1, column + 1),
        }
    };
    indexes.iter().map(name).collect()
}
