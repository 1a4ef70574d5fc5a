//! As much of a class file as tells what its methods do. No count in it is trusted with an allocation.

use std::borrow::Cow;
use std::cell::Cell;

/// A small class could name one long text millions of times. So many times its own size may be read of its texts.
const MAX_REREADING: usize = 1000;

pub(super) enum Constant<'a> {
    Utf8(&'a [u8]),
    Number(u8, &'a [u8]),
    String(u16),
    /// A class, a method type, a module or a package.
    Name(u16),
    NameAndType(u16, u16),
    /// A field or a method, by its class and its name and type.
    Member(u16, u16),
    Handle(u8, u16),
    /// By its bootstrap method, and its name and type.
    Dynamic(u16, u16),
    Unused,
}

pub(super) struct Class<'a> {
    pub constants: Vec<Constant<'a>>,
    pub name: u16,
    pub methods: Vec<Method<'a>>,
    /// The constants of each: its handle, and then its arguments.
    pub bootstraps: Vec<Vec<u16>>,
    bytes_left: Cell<usize>,
}

/// One that has code.
pub(super) struct Method<'a> {
    pub flags: u16,
    pub name: u16,
    pub descriptor: u16,
    pub code: &'a [u8],
    /// Where each begins, ends and is handled, and the class that it catches.
    pub handlers: Vec<[u16; 4]>,
}

pub(super) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn bytes(&mut self, length: usize) -> Option<&'a [u8]> {
        self.0.split_off(..length)
    }

    pub fn u8(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    pub fn u16(&mut self) -> Option<u16> {
        Some(u16::from_be_bytes(*self.bytes(2)?.first_chunk()?))
    }

    pub fn i32(&mut self) -> Option<i32> {
        Some(i32::from_be_bytes(*self.bytes(4)?.first_chunk()?))
    }

    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.u16()?).map(|_| item(self)).collect()
    }

    fn sized(&mut self) -> Option<&'a [u8]> {
        let length = self.i32()?.try_into().ok()?;
        self.bytes(length)
    }

    /// Reads a list of attributes, and gives the one of a name.
    fn attribute(&mut self, name: &str, constants: &[Constant<'_>]) -> Option<Option<Self>> {
        let attributes = self.list(|reader| Some((reader.u16()?, reader.sized()?)))?;
        let is_named = |index: u16| matches!(constants.get(usize::from(index)), Some(Constant::Utf8(own)) if *own == name.as_bytes());
        Some(attributes.into_iter().find(|(index, _)| is_named(*index)).map(|(_, bytes)| Self(bytes)))
    }

    fn constants(&mut self) -> Option<Vec<Constant<'a>>> {
        let (count, mut constants) = (self.u16()?, vec![Constant::Unused]);
        while constants.len() < usize::from(count) {
            let tag = self.u8()?;
            constants.push(match tag {
                1 => Constant::Utf8(self.u16().and_then(|length| self.bytes(length.into()))?),
                3 | 4 => Constant::Number(tag, self.bytes(4)?),
                5 | 6 => Constant::Number(tag, self.bytes(8)?),
                8 => Constant::String(self.u16()?),
                7 | 16 | 19 | 20 => Constant::Name(self.u16()?),
                9..=11 => Constant::Member(self.u16()?, self.u16()?),
                12 => Constant::NameAndType(self.u16()?, self.u16()?),
                15 => Constant::Handle(self.u8()?, self.u16()?),
                17 | 18 => Constant::Dynamic(self.u16()?, self.u16()?),
                _ => return None,
            });
            // A long or a double takes two places.
            constants.extend(matches!(tag, 5 | 6).then_some(Constant::Unused));
        }
        Some(constants)
    }

    /// The fields or the methods. Only those with code are kept.
    fn members(&mut self, constants: &[Constant<'_>]) -> Option<Vec<Method<'a>>> {
        let members = self.list(|reader| {
            let (flags, name, descriptor) = (reader.u16()?, reader.u16()?, reader.u16()?);
            let Some(mut body) = reader.attribute("Code", constants)? else { return Some(None) };
            let _stack_and_locals = body.bytes(4)?;
            let code = body.sized()?;
            let handlers = body.list(|body| Some([body.u16()?, body.u16()?, body.u16()?, body.u16()?]))?;
            Some(Some(Method { flags, name, descriptor, code, handlers }))
        })?;
        Some(members.into_iter().flatten().collect())
    }
}

impl<'a> Class<'a> {
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let mut reader = Reader(bytes.strip_prefix(b"\xca\xfe\xba\xbe")?);
        let _version = reader.bytes(4)?;
        let constants = reader.constants()?;
        let (_flags, name, _parent) = (reader.u16()?, reader.u16()?, reader.u16()?);
        let _interfaces = reader.list(Reader::u16)?;
        let _fields = reader.members(&constants)?;
        let methods = reader.members(&constants)?;
        let bootstraps = match reader.attribute("BootstrapMethods", &constants)? {
            Some(mut table) => table.list(|table| Some([vec![table.u16()?], table.list(Reader::u16)?].concat()))?,
            None => Vec::new(),
        };
        Some(Self { constants, name, methods, bootstraps, bytes_left: Cell::new(MAX_REREADING * bytes.len()) })
    }

    pub fn constant(&self, index: u16) -> Option<&Constant<'a>> {
        self.constants.get(usize::from(index))
    }

    /// A text, or the name of a class.
    pub fn text(&self, index: u16) -> Option<Cow<'a, str>> {
        let index = if let Constant::Name(inner) = self.constant(index)? { *inner } else { index };
        let Constant::Utf8(bytes) = self.constant(index)? else { return None };
        self.bytes_left.set(self.bytes_left.get().checked_sub(bytes.len())?);
        Some(String::from_utf8_lossy(bytes))
    }
}
