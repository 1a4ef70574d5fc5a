//! A D-Bus connection on which many calls are under way at once.

use std::collections::HashMap;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use rustbus::message_builder::MarshalledMessage;
use rustbus::wire::ObjectPath;
use rustbus::wire::errors::MarshalError;
use rustbus::wire::marshal::MarshalContext;
use rustbus::wire::unmarshal::traits::Variant;
use rustbus::wire::unmarshal::{UnmarshalContext, UnmarshalResult};
use rustbus::{Marshal, MessageBuilder, MessageType, Signature, Unmarshal, signature};

use super::wire::{self, Outbox};

/// An accessible object: its application's name on the bus, and its path there.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Object(pub Arc<str>, pub Arc<str>);

/// An object as it travels.
pub type Reference = (String, ObjectPath<String>);

impl Object {
    /// Gives none for the null object.
    pub fn of((name, path): &Reference) -> Option<Self> {
        (!path.as_ref().ends_with("/null")).then(|| Self(name.as_str().into(), path.as_ref().into()))
    }

    /// `method` is a short interface name and a member, as in `Text.GetText`.
    pub fn call(&self, method: &str) -> Call {
        let (interface, member) = method.split_once('.').expect("a method has an interface");
        Call::new(&self.0, &self.1, &format!("org.a11y.atspi.{interface}"), member)
    }

    pub fn get(&self, property: &str) -> Call {
        self.property("Get", property)
    }

    pub fn set(&self, property: &str, value: f64) -> Call {
        let mut call = self.property("Set", property);
        call.0.body.push_variant(Double(value)).expect("a number can be sent");
        call
    }

    fn property(&self, verb: &str, property: &str) -> Call {
        let (interface, name) = property.split_once('.').expect("a property has an interface");
        let call = Call::new(&self.0, &self.1, "org.freedesktop.DBus.Properties", verb);
        call.with(format!("org.a11y.atspi.{interface}")).with(name)
    }
}

/// rustbus sends no `f64` by itself.
struct Double(f64);

impl Signature for Double {
    fn signature() -> signature::Type {
        signature::Type::Base(signature::Base::Double)
    }

    fn alignment() -> usize {
        u64::alignment()
    }
}

impl Marshal for Double {
    fn marshal(&self, context: &mut MarshalContext<'_, '_>) -> Result<(), MarshalError> {
        self.0.to_bits().marshal(context)
    }
}

impl<'buf, 'fds> Unmarshal<'buf, 'fds> for Double {
    fn unmarshal(context: &mut UnmarshalContext<'fds, 'buf>) -> UnmarshalResult<Self> {
        u64::unmarshal(context).map(|(length, bits)| (length, Self(f64::from_bits(bits))))
    }
}

pub struct Call(MarshalledMessage);

impl Call {
    pub fn new(destination: &str, path: &str, interface: &str, member: &str) -> Self {
        Self(MessageBuilder::new().call(member).with_interface(interface).on(path).at(destination).build())
    }

    pub fn of_daemon(member: &str) -> Self {
        Self::new("org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus", member)
    }

    pub fn with(mut self, argument: impl Marshal) -> Self {
        self.0.body.push_param(argument).expect("no argument has a null in it");
        self
    }
}

/// It is empty if the call failed, as it does for an object that has gone or lacks the interface.
#[derive(Default)]
pub struct Reply(Option<MarshalledMessage>);

impl Reply {
    pub fn read<'a, T: Unmarshal<'a, 'a>>(&'a self) -> Option<T> {
        self.0.as_ref()?.body.parser().get().ok()
    }

    pub fn property<'a, T: Unmarshal<'a, 'a>>(&'a self) -> Option<T> {
        self.read::<Variant<'a, 'a>>()?.get().ok()
    }

    pub fn number(&self) -> Option<f64> {
        self.property().map(|Double(number)| number)
    }

    pub fn four_numbers(&self) -> Option<(i32, i32, i32, i32)> {
        self.0.as_ref()?.body.parser().get4().ok()
    }

    /// The attributes of a run of text, and where that ends.
    pub fn attribute_run(&self) -> Option<(HashMap<String, String>, usize)> {
        let (attributes, _, end): (_, i32, i32) = self.0.as_ref()?.body.parser().get3().ok()?;
        Some((attributes, end.try_into().ok()?))
    }

    pub fn object(&self) -> Option<Object> {
        Object::of(&self.read()?)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the application does not answer")]
pub struct Hung;

pub struct Bus {
    sender: Arc<Mutex<Outbox>>,
    replies: Receiver<Vec<MarshalledMessage>>,
    /// How long the next reply may take.
    pub patience: Duration,
}

impl Bus {
    /// `answer` deals with the calls that others make, on a thread of its own.
    pub fn connect(
        socket: &Path,
        mut answer: impl FnMut(&MarshalledMessage) -> MarshalledMessage + Send + 'static,
    ) -> Result<Self> {
        let (outbox, mut inbox) = wire::connect(socket)?;
        let (sender, (forward, replies)) = (Arc::new(Mutex::new(outbox)), mpsc::channel());
        let answerer = Arc::downgrade(&sender);
        thread::spawn(move || {
            while let (Ok(mut messages), Some(sender)) = (inbox.take(), answerer.upgrade()) {
                for call in messages.iter().filter(|message| message.typ == MessageType::Call) {
                    send(&sender, [answer(call)]);
                }
                messages.retain(|message| matches!(message.typ, MessageType::Reply | MessageType::Error));
                if !messages.is_empty() {
                    let _ = forward.send(messages);
                }
            }
        });
        Ok(Self { sender, replies, patience: Duration::from_secs(30) })
    }

    /// Makes a call, without waiting for what comes of it.
    pub fn tell(&self, call: Call) {
        send(&self.sender, [call.0]);
    }

    pub fn ask(&self, call: Call) -> Result<Reply, Hung> {
        Ok(self.ask_all([call])?.remove(0))
    }

    /// The replies come in the order of the calls.
    pub fn ask_all(&self, calls: impl IntoIterator<Item = Call>) -> Result<Vec<Reply>, Hung> {
        let serials = send(&self.sender, calls.into_iter().map(|call| call.0));
        let mut replies = Vec::from_iter(serials.iter().map(|_| Reply::default()));
        let mut open: HashMap<_, _> =
            serials.into_iter().zip(0..).filter_map(|(serial, index)| Some((serial?, index))).collect();
        while !open.is_empty() {
            let messages = match self.replies.recv_timeout(self.patience) {
                Ok(messages) => messages,
                Err(RecvTimeoutError::Timeout) => return Err(Hung),
                Err(RecvTimeoutError::Disconnected) => break,
            };
            for message in messages {
                if let Some(index) = message.dynheader.response_serial.and_then(|serial| open.remove(&serial)) {
                    replies[index] = Reply(Some(message).filter(|message| message.typ == MessageType::Reply));
                }
            }
        }
        Ok(replies)
    }
}

/// Gives the number of each message that has gone out.
fn send(outbox: &Mutex<Outbox>, messages: impl IntoIterator<Item = MarshalledMessage>) -> Vec<Option<u32>> {
    let mut outbox = outbox.lock().unwrap();
    let mut serials = Vec::from_iter(messages.into_iter().map(|message| outbox.add(&message).ok()));
    if outbox.flush().is_err() {
        serials.fill(None);
    }
    serials
}
