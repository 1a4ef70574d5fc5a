//! The methods of classes. The constant pool's order, line numbers and the numbers of lambdas and inner classes make
//! no difference to them.

mod class_file;
mod instructions;

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

use self::class_file::{Class, Constant, Method};
use crate::code::{Code, Function, hash};
use crate::target::Entry;

/// `static` and `synchronized`.
const FLAGS_THAT_ACT: u16 = 0x0028;
/// A bootstrap method's argument may be a dynamic constant, even the same one.
const MAX_DEPTH: usize = 4;
const MAX_BOOTSTRAP_ARGUMENTS: usize = 256;

/// As in `Editor$2`, `lambda$save$0` and `access$100`.
static NUMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\$[0-9]+").expect("it is a pattern"));

pub(crate) fn read(files: impl IntoIterator<Item = Option<Vec<u8>>>) -> Code {
    let mut code = Code::default();
    for bytes in files {
        let class = bytes.as_deref().and_then(Class::parse);
        let methods = class.and_then(|class| class.methods.iter().map(|method| function(&class, method)).collect());
        match methods {
            Some::<Vec<_>>(methods) => code.functions.extend(methods),
            None => code.unread = Some(hash((code.unread, &bytes))),
        }
    }
    code
}

/// The same for `Editor$1.class` and `Editor$2.class`.
pub(crate) fn family(path: &str) -> Option<u64> {
    Some(hash(&path[..NUMBER.find(path)?.start()]))
}

fn function(class: &Class<'_>, method: &Method<'_>) -> Option<Function> {
    let parts = [class.text(class.name)?, class.text(method.name)?, class.text(method.descriptor)?];
    let [owner, name, descriptor] = parts.clone().map(Cow::into_owned);
    let shown = format!("{}.{name}", owner.replace('/', "."));
    let mut function = Function::new(shown, Entry::Method { class: owner, name, descriptor });
    function.symbol = Some(hash(&parts));
    function.key = function.symbol.filter(|_| parts.iter().all(|part| unnumbered(part) == *part));
    function.class = Some(hash(&parts[0]));
    // Whoever makes a listener stands for the callers of its methods.
    function.alias = Some(if function.key.is_none() { hash(&parts[0]) } else { hash(&parts[1..]) })
        .filter(|_| !parts[1].starts_with("lambda$") && parts[1] != "<init>");
    function.feed((parts.each_ref().map(|part| unnumbered(part)), method.flags & FLAGS_THAT_ACT));

    let instructions = instructions::decode(method.code)?;
    let place = |offset: i64| instructions.partition_point(|instruction| (instruction.offset as i64) < offset);
    for instruction in &instructions {
        function.feed((instruction.opcode, &instruction.operands));
        for jump in &instruction.jumps {
            function.feed(place(instruction.offset as i64 + i64::from(*jump)));
        }
        if let Some(index) = instruction.constant {
            constant(class, index, 0, &mut function)?;
        }
    }
    for [start, end, handler, caught] in &method.handlers {
        function.feed(([start, end, handler].map(|offset| place((*offset).into())), class.text(*caught)));
    }
    Some(function)
}

fn constant(class: &Class<'_>, index: u16, depth: usize, function: &mut Function) -> Option<()> {
    match *class.constant(index).filter(|_| depth <= MAX_DEPTH)? {
        Constant::Number(kind, bytes) => function.feed((kind, bytes)),
        Constant::String(text) => {
            let text = class.text(text)?;
            function.feed(&text);
            // In the recipe of a concatenation, control characters stand for the values.
            text.split(char::is_control).for_each(|part| function.mention(part));
        }
        Constant::Name(name) => {
            let name = class.text(name)?;
            function.feed(unnumbered(&name));
            function.call(hash(name));
        }
        Constant::Member(owner, member) => {
            let Constant::NameAndType(name, descriptor) = *class.constant(member)? else { return None };
            let parts = [class.text(owner)?, class.text(name)?, class.text(descriptor)?];
            function.feed(parts.each_ref().map(|part| unnumbered(part)));
            function.call(hash(&parts[1..]));
            let is_numbered = parts.iter().any(|part| unnumbered(part) != *part);
            if is_numbered { function.refer(hash(&parts)) } else { function.call(hash(&parts)) }
        }
        Constant::NameAndType(name, descriptor) => {
            function.feed((class.text(name)?, unnumbered(&class.text(descriptor)?)))
        }
        Constant::Handle(kind, member) => {
            function.feed(kind);
            constant(class, member, depth + 1, function)?;
        }
        Constant::Dynamic(bootstrap, member) => {
            constant(class, member, depth + 1, function)?;
            let parts = class.bootstraps.get(usize::from(bootstrap))?.iter();
            for part in parts.take(if depth == 0 { MAX_BOOTSTRAP_ARGUMENTS } else { 0 }) {
                constant(class, *part, depth + 1, function)?;
            }
        }
        Constant::Utf8(_) | Constant::Unused => return None,
    }
    Some(())
}

fn unnumbered(name: &str) -> Cow<'_, str> {
    if name.contains('$') { NUMBER.replace_all(name, "$$") } else { name.into() }
}
