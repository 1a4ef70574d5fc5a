//! Hashes each function's syntax tree. A variable counts by the order in which the function first names it.

use oxc_ast::AstKind;
use oxc_ast::ast::Expression;
use oxc_semantic::{AstNode, NodeId, Semantic, SymbolId};
use oxc_span::{GetSpan, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::modules::{Loaders, Role};
use super::naming::{self, Binding, is_lasting};
use super::positions::Positions;
use crate::code::{Code, Function, Symbol, TOP_LEVEL, hash};
use crate::context::Context;
use crate::pairing::hashes_in;
use crate::target::Entry;

const MAX_ADDRESS_LENGTH: usize = 300;

pub(super) fn read(semantic: &Semantic<'_>, file: u64, context: &Context<'_>) -> Code {
    let mut reader = Reader {
        semantic,
        file,
        context,
        loaders: Loaders::find(semantic),
        positions: Positions::new(semantic.source_text()),
        functions: Vec::new(),
        variables: FxHashMap::default(),
        counts: Vec::new(),
        arrows: FxHashSet::default(),
    };
    // For each node, the function that it is in and how deep it lies there. Parents come before their children.
    let mut places = Vec::<Option<(usize, u32)>>::with_capacity(semantic.nodes().len());
    for node in semantic.nodes().iter() {
        let place = match places.get(semantic.nodes().parent_id(node.id()).index()) {
            Some(None) => None,
            Some(Some((function, depth))) => reader.visit(node, *function, depth + 1),
            None => Some((reader.begin(node, None), 0)),
        };
        places.push(place);
    }
    let scoping = semantic.scoping();
    let named = scoping.symbol_ids().filter(|id| is_lasting(scoping.symbol_name(*id)));
    let names = named.map(|id| (hash(scoping.symbol_name(id)), reader.symbol(id))).collect();
    Code { functions: reader.functions, names, ..Code::default() }
}

struct Reader<'a, 'b> {
    semantic: &'b Semantic<'a>,
    file: u64,
    context: &'b Context<'b>,
    loaders: Loaders,
    positions: Positions,
    functions: Vec<Function>,
    /// The number that a variable has within a function.
    variables: FxHashMap<(usize, SymbolId), u32>,
    /// How many variables each function has named so far.
    counts: Vec<u32>,
    arrows: FxHashSet<usize>,
}

impl Reader<'_, '_> {
    fn symbol(&self, id: SymbolId) -> Symbol {
        hash((self.file, id.index()))
    }

    fn begin(&mut self, node: &AstNode<'_>, parent: Option<usize>) -> usize {
        let (kind, length) = (node.kind(), self.semantic.source_text().len() as u32);
        let span = if parent.is_none() { Span::new(0, length) } else { self.span_in_the_runtime(node) };
        let entry = Entry::Script {
            script_length: self.positions.units(length),
            span: self.positions.units(span.start)..self.positions.units(span.end),
        };
        let mut function = Function::new(TOP_LEVEL.to_owned(), entry);
        if let Some(parent) = parent {
            let name = naming::name_of(self.semantic, node);
            function.key = name.is_lasting.then(|| hash(&name.text));
            function.alias = name.property.map(hash);
            function.symbol = name.binding.map(|binding| match binding {
                Binding::Variable(id) => self.symbol(id),
                Binding::Module(number) => hash(("module", number)),
            });
            function.position = Some(self.positions.line_and_column(name.offset));
            function.parent = Some((parent, self.functions[parent].strings.len()));
            function.name = name.text;
        } else {
            function.key = Some(hash(TOP_LEVEL));
        }
        match kind {
            AstKind::Function(own) => function.feed((own.r#async, own.generator)),
            AstKind::ArrowFunctionExpression(own) => {
                function.feed((own.r#async, false));
                self.arrows.insert(self.functions.len());
            }
            _ => {}
        }
        self.functions.push(function);
        self.counts.push(0);
        self.functions.len() - 1
    }

    /// For V8, a method begins with its name or its `get`, but after its `static`.
    fn span_in_the_runtime(&self, node: &AstNode<'_>) -> Span {
        let own = node.kind().span();
        match self.semantic.nodes().parent_kind(node.id()) {
            AstKind::MethodDefinition(method) if method.value.span == own => {
                let text = method.span.source_text(self.semantic.source_text());
                let rest =
                    if method.r#static { text.strip_prefix("static").unwrap_or(text).trim_start() } else { text };
                Span::new(method.span.end - rest.len() as u32, own.end)
            }
            AstKind::ObjectProperty(property) if property.method || property.kind.is_accessor() => property.span,
            _ => own,
        }
    }

    /// Gives the place of the node's children, unless those are to be left out.
    fn visit(&mut self, node: &AstNode<'_>, index: usize, depth: u32) -> Option<(usize, u32)> {
        let kind = node.kind();
        match kind {
            // Bundlers make up these names, and reorder them.
            AstKind::ImportSpecifier(_) | AstKind::ExportSpecifier(_) | AstKind::EmptyStatement(_) => return None,
            // A declaration does nothing where it stands.
            AstKind::Function(own) if own.is_declaration() => return Some((self.begin(node, Some(index)), 0)),
            AstKind::BindingIdentifier(_) if depth == 1 => return None,
            // Minifiers write `function (a) { return b }` as `a => b`.
            AstKind::Function(_) | AstKind::ArrowFunctionExpression(_) => {
                self.functions[index].feed(("function", depth));
                return Some((self.begin(node, Some(index)), 0));
            }
            AstKind::FunctionBody(_) => return Some((index, depth - 1)),
            AstKind::ReturnStatement(_) if self.is_all_of_a_body(node) => return Some((index, depth - 1)),
            _ => {}
        }
        let is_in_an_arrow = self.arrows.contains(&index);
        let function = &mut self.functions[index];
        function.feed((kind.ty() as u8, depth));
        match kind {
            AstKind::ThisExpression(_) => function.feed(is_in_an_arrow),
            AstKind::IdentifierReference(name) => {
                match name.reference_id.get().and_then(|id| self.semantic.scoping().get_reference(id).symbol_id()) {
                    Some(id) => self.variable(id, index, false),
                    None => function.feed(name.name.as_str()),
                }
            }
            AstKind::BindingIdentifier(name) => self.variable(name.symbol_id.get()?, index, true),
            AstKind::IdentifierName(name) => function.feed(name.name.as_str()),
            AstKind::PrivateIdentifier(name) if is_lasting(&name.name) => function.feed(name.name.as_str()),
            AstKind::StringLiteral(text) => self.string(node.id(), &text.value, index),
            AstKind::TemplateElement(text) => self.string(node.id(), &text.value.raw, index),
            AstKind::NumericLiteral(number) => self.number(node.id(), number.span, number.value, index),
            AstKind::BigIntLiteral(number) => function.feed(number.value.as_str()),
            AstKind::BooleanLiteral(truth) => function.feed(truth.value),
            AstKind::RegExpLiteral(pattern) => function.feed(pattern.span.source_text(self.semantic.source_text())),
            AstKind::BinaryExpression(own) => function.feed(own.operator.as_str()),
            AstKind::LogicalExpression(own) => function.feed(own.operator.as_str()),
            AstKind::AssignmentExpression(own) => function.feed(own.operator.as_str()),
            AstKind::UnaryExpression(own) => function.feed(own.operator.as_str()),
            AstKind::UpdateExpression(own) => function.feed((own.operator.as_str(), own.prefix)),
            AstKind::StaticMemberExpression(own) => function.feed(own.optional),
            AstKind::ComputedMemberExpression(own) => function.feed(own.optional),
            AstKind::ObjectProperty(own) => function.feed(own.kind as u8),
            AstKind::MethodDefinition(own) => function.feed((own.kind as u8, own.r#static)),
            AstKind::PropertyDefinition(own) => function.feed(own.r#static),
            AstKind::VariableDeclaration(own) => function.feed(own.kind.is_var()),
            AstKind::YieldExpression(own) => function.feed(own.delegate),
            AstKind::ForOfStatement(own) => function.feed(own.r#await),
            AstKind::ForStatement(own) => function.feed((own.init.is_some(), own.test.is_some())),
            AstKind::CallExpression(call) => {
                function.feed(call.optional);
                if let Expression::StaticMemberExpression(member) = &call.callee {
                    function.call(hash(member.property.name.as_str()));
                }
            }
            _ => {}
        }
        Some((index, depth))
    }

    fn is_all_of_a_body(&self, statement: &AstNode<'_>) -> bool {
        self.semantic.nodes().parent_kind(statement.id()).as_function_body().is_some_and(|it| it.statements.len() == 1)
    }

    fn variable(&mut self, id: SymbolId, index: usize, is_declared_here: bool) {
        let (symbol, next) = (self.symbol(id), self.counts[index]);
        let number = *self.variables.entry((index, id)).or_insert(next);
        let function = &mut self.functions[index];
        function.feed(number);
        if !is_declared_here {
            function.call(symbol);
        }
        if number == next {
            self.counts[index] += 1;
            function.feed(is_declared_here);
            if is_declared_here { &mut function.declares } else { &mut function.uses }.push(symbol);
        }
    }

    fn string(&mut self, node: NodeId, text: &str, index: usize) {
        let names_a_chunk = || {
            text.len() <= MAX_ADDRESS_LENGTH
                && (self.context.hashes.contains(text)
                    || text.contains('.') && hashes_in(text).any(|it| self.context.hashes.contains(it)))
        };
        if self.context.hashes.is_empty() || !names_a_chunk() {
            self.functions[index].feed(text);
            if !naming::holder(self.semantic, node).is_some_and(|name| (self.context.names_a_secret)(&name)) {
                self.functions[index].mention(text);
            }
        }
    }

    fn number(&mut self, node: NodeId, span: Span, value: f64, index: usize) {
        let function = &mut self.functions[index];
        match self.loaders.role(self.semantic, node, span) {
            Some(Role::Reference) => function.refer(hash(("module", value.to_bits()))),
            Some(Role::Label) => {}
            None => function.feed(value.to_bits()),
        }
    }
}
