//! The numbers that webpack and its like give to modules and chunks, and give anew at each build.

use oxc_ast::AstKind;
use oxc_ast::ast::{BindingPattern, Expression, FormalParameters, ObjectProperty, PropertyKey};
use oxc_semantic::{NodeId, Semantic, SymbolId};
use oxc_span::{GetSpan, Span};
use rustc_hash::FxHashSet;

/// A module is a function of `module`, `exports` and `require`.
const PLACE_OF_REQUIRE: usize = 2;

#[derive(PartialEq)]
pub(super) enum Role {
    /// It is the key of a module, or the number of the chunk itself.
    Label,
    Reference,
}

/// The variables that hold the bundler's `require`.
pub(super) struct Loaders(FxHashSet<SymbolId>);

impl Loaders {
    pub fn find(semantic: &Semantic<'_>) -> Self {
        let (mut loaders, mut has_modules) = (FxHashSet::default(), false);
        for node in semantic.nodes().iter() {
            let AstKind::ObjectProperty(property) = node.kind() else { continue };
            let Some((_, parameters)) = module(property) else { continue };
            has_modules = true;
            if let Some(BindingPattern::BindingIdentifier(name)) =
                parameters.items.get(PLACE_OF_REQUIRE).map(|it| &it.pattern)
            {
                loaders.extend(name.symbol_id.get());
            }
        }
        // The entry point calls the runtime's own function, which is known by its cache of modules.
        for node in semantic.nodes().iter().take_while(|_| has_modules) {
            let AstKind::Function(function) = node.kind() else { continue };
            let is_short = function.span.size() < 1000 && function.params.items.len() == 1;
            if is_short && function.span.source_text(semantic.source_text()).matches("exports").count() >= 3 {
                loaders.extend(function.id.as_ref().and_then(|name| name.symbol_id.get()));
            }
        }
        Self(loaders)
    }

    /// What a number in the code is to the bundler, if anything.
    pub fn role(&self, semantic: &Semantic<'_>, number: NodeId, span: Span) -> Option<Role> {
        let mut ancestors = semantic.nodes().ancestor_kinds(number);
        match ancestors.next()? {
            AstKind::ObjectProperty(property) if property.key.span() == span => module(property).map(|_| Role::Label),
            AstKind::CallExpression(call) => {
                let is_for_the_loader = match &call.callee {
                    // `require.e(12)` loads a chunk, and `require.bind(require, 34)` a module in it.
                    Expression::StaticMemberExpression(member) => {
                        let object = match &member.object {
                            Expression::StaticMemberExpression(inner) => &inner.object,
                            object => object,
                        };
                        self.holds(semantic, object)
                    }
                    callee => self.holds(semantic, callee),
                };
                is_for_the_loader.then_some(Role::Reference)
            }
            // `chunks.push([[12], {…}])`
            AstKind::ArrayExpression(_) => match (ancestors.next()?, ancestors.next()?) {
                (AstKind::ArrayExpression(chunk), AstKind::CallExpression(call)) => {
                    let modules = chunk.elements.get(1)?.as_expression()?;
                    let Expression::ObjectExpression(modules) = modules else { return None };
                    module(modules.properties.first()?.as_property()?)?;
                    (call.callee_name() == Some("push")).then_some(Role::Label)
                }
                _ => None,
            },
            _ => None,
        }
    }

    fn holds(&self, semantic: &Semantic<'_>, expression: &Expression<'_>) -> bool {
        let Expression::Identifier(name) = expression else { return false };
        let symbol = name.reference_id.get().and_then(|it| semantic.scoping().get_reference(it).symbol_id());
        symbol.is_some_and(|symbol| self.0.contains(&symbol))
    }
}

/// The number and the parameters of a module, if the property is one.
pub(super) fn module<'a, 'b>(property: &'b ObjectProperty<'a>) -> Option<(u64, &'b FormalParameters<'a>)> {
    let PropertyKey::NumericLiteral(number) = &property.key else { return None };
    match &property.value {
        Expression::FunctionExpression(function) => Some((number.value.to_bits(), &function.params)),
        Expression::ArrowFunctionExpression(function) => Some((number.value.to_bits(), &function.params)),
        _ => None,
    }
}
