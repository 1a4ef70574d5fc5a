//! D-Bus messages over buffers. A reading makes thousands of calls, and rustbus spends several system calls on each.

use std::io::{BufReader, BufWriter, Read, Write};
use std::os::unix::net::UnixStream;
use std::path::Path;

use anyhow::{Result, ensure};
use rustbus::auth::{AuthResult, do_auth, send_begin};
use rustbus::message_builder::MarshalledMessage;
use rustbus::wire::unmarshal::{HEADER_LEN, unmarshal_dynamic_header, unmarshal_header, unmarshal_next_message};
use rustbus::wire::{marshal, util};

const BUFFER: usize = 16 << 10;
/// The protocol allows no more.
const LONGEST_MESSAGE: usize = 128 << 20;

pub fn connect(socket: &Path) -> Result<(Outbox, Inbox<UnixStream>)> {
    let mut stream = UnixStream::connect(socket)?;
    ensure!(matches!(do_auth(&mut stream)?, AuthResult::Ok), "the bus has refused the connection");
    send_begin(&mut stream)?;
    let outbox = Outbox { stream: BufWriter::with_capacity(BUFFER, stream.try_clone()?), serial: 0 };
    Ok((outbox, Inbox(BufReader::with_capacity(BUFFER, stream))))
}

pub struct Outbox {
    stream: BufWriter<UnixStream>,
    serial: u32,
}

impl Outbox {
    /// Gives the number that a reply will name. The message may wait until the next `flush`.
    pub fn add(&mut self, message: &MarshalledMessage) -> Result<u32> {
        self.serial = self.serial.checked_add(1).unwrap_or(1);
        self.stream.write_all(&bytes_of(message, self.serial)?)?;
        Ok(self.serial)
    }

    pub fn flush(&mut self) -> Result<()> {
        Ok(self.stream.flush()?)
    }
}

fn bytes_of(message: &MarshalledMessage, serial: u32) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(256);
    marshal::marshal(message, serial, &mut bytes)?;
    bytes.extend(message.get_buf());
    Ok(bytes)
}

pub struct Inbox<Source>(BufReader<Source>);

impl<Source: Read> Inbox<Source> {
    /// Waits for a message, and gives those with it that have begun to arrive.
    pub fn take(&mut self) -> Result<Vec<MarshalledMessage>> {
        let mut messages = vec![self.next()?];
        while !self.0.buffer().is_empty() {
            messages.push(self.next()?);
        }
        Ok(messages)
    }

    fn next(&mut self) -> Result<MarshalledMessage> {
        let mut bytes = vec![0; HEADER_LEN + size_of::<u32>()];
        self.0.read_exact(&mut bytes)?;
        let (start, (fixed, header)) = (bytes.len(), unmarshal_header(&bytes, 0)?);
        let (_, fields) = util::parse_u32(&bytes[HEADER_LEN..], header.byteorder)?;
        let length = (start + fields as usize).next_multiple_of(8) + header.body_len as usize;
        ensure!(length <= LONGEST_MESSAGE, "a message is too long");
        bytes.resize(length, 0);
        self.0.read_exact(&mut bytes[start..])?;
        let (dynamic, fields) = unmarshal_dynamic_header(&header, &bytes, fixed)?;
        Ok(unmarshal_next_message(&header, fields, &bytes, fixed + dynamic)?.1)
    }
}

#[cfg(test)]
mod tests {
    use rustbus::MessageBuilder;

    use super::*;

    fn joined(texts: &[String]) -> Vec<u8> {
        let message = |text: &String| {
            let mut call = MessageBuilder::new().call(format!("M{text}")).on("/").build();
            call.body.push_param(text).unwrap();
            bytes_of(&call, 1).unwrap()
        };
        texts.iter().flat_map(message).collect()
    }

    fn texts_in(bytes: &[u8], buffer: usize) -> Vec<String> {
        let mut inbox = Inbox(BufReader::with_capacity(buffer, bytes));
        let messages = std::iter::from_fn(|| inbox.take().ok()).flatten();
        messages.flat_map(|message| message.body.parser().get()).collect()
    }

    #[test]
    fn messages_come_apart_wherever_a_buffer_ends() {
        let texts = Vec::from_iter((0..9).map(|length| "a".repeat(length)));
        (1..200).for_each(|buffer| assert_eq!(texts_in(&joined(&texts), buffer), texts));
    }

    #[test]
    fn damaged_messages_give_no_more_texts_than_fit() {
        let clean = String::from_utf8(joined(&["one".into(), "three".into()])).unwrap();
        crate::damage::check(&clean, |text| assert!(texts_in(text.as_bytes(), 64).len() <= text.len() / HEADER_LEN));
    }
}
