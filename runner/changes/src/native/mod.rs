//! The functions of x86-64 programs and libraries, stripped or not. Moved addresses make no difference to them.

mod bounds;
mod go;
mod image;
mod shapes;

use cpp_demangle::DemangleOptions;

use self::image::Image;
use crate::code::{Code, Function};
use crate::target::Entry;

/// Nothing if it is for another processor, or if it has code but nothing tells where its functions are.
pub(crate) fn read(bytes: &[u8], file: u64) -> Option<Code> {
    let image = Image::parse(bytes)?;
    let bounds = bounds::find(&image);
    if bounds.is_empty() && image.has_code() {
        return None;
    }
    Some(Code { functions: shapes::read(&image, &bounds, file), ..Code::default() })
}

/// A function with no symbol goes by its place in the file, and by the first text that it uses.
pub(crate) fn name(function: &Function) -> String {
    match (&function.entry, function.strings.first()) {
        _ if !function.name.is_empty() => demangle(&function.name).unwrap_or_else(|| function.name.clone()),
        (Entry::Instruction { file_offset }, Some(text)) => format!("function at {file_offset:#x} (“{text}”)"),
        (Entry::Instruction { file_offset }, None) => format!("function at {file_offset:#x}"),
        _ => String::new(),
    }
}

fn demangle(symbol: &str) -> Option<String> {
    let options = DemangleOptions::new().no_params().no_return_type();
    let mut name = Limited(String::new());
    let parsed = cpp_demangle::Symbol::new(symbol.starts_with("_Z").then_some(symbol)?).ok()?;
    let is_whole = parsed.structured_demangle(&mut name, &options).is_ok();
    (is_whole || name.0.len() > MAX_DEMANGLED_LENGTH).then_some(name.0)
}

/// A short symbol can stand for a name of any length, as its parts refer to each other.
const MAX_DEMANGLED_LENGTH: usize = 400;

struct Limited(String);

impl std::fmt::Write for Limited {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.0.push_str(text);
        if self.0.len() > MAX_DEMANGLED_LENGTH { Err(std::fmt::Error) } else { Ok(()) }
    }
}
