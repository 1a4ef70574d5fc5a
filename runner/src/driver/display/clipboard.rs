//! Pastes, as another application would.

use std::thread::sleep;
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, CreateWindowAux, WindowClass};

use super::Display;

const TIMEOUT: Duration = Duration::from_secs(2);
const MAX_WORDS: u32 = 1 << 18;

impl Display {
    /// The clipboard's text, if it has one that comes in one piece.
    pub fn clipboard(&self) -> Option<Vec<u8>> {
        let (connection, atoms) = (&self.connection, &self.atoms);
        connection
            .get_selection_owner(atoms.CLIPBOARD)
            .ok()?
            .reply()
            .ok()
            .filter(|reply| reply.owner != x11rb::NONE)?;
        let own = connection.generate_id().ok()?;
        connection
            .create_window(0, own, self.root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &CreateWindowAux::new())
            .ok()?;
        connection
            .convert_selection(own, atoms.CLIPBOARD, atoms.UTF8_STRING, atoms.CLIPBOARD, x11rb::CURRENT_TIME)
            .ok()?;
        connection.flush().ok()?;
        let deadline = Instant::now() + TIMEOUT;
        while Instant::now() < deadline {
            match connection.poll_for_event().ok()? {
                Some(Event::SelectionNotify(answer)) if answer.requestor == own => break,
                _ => sleep(Duration::from_micros(300)),
            }
        }
        let text =
            connection.get_property(true, own, atoms.CLIPBOARD, AtomEnum::ANY, 0, MAX_WORDS).ok()?.reply().ok()?;
        connection.destroy_window(own).ok()?;
        (text.type_ == atoms.UTF8_STRING).then_some(text.value)
    }
}
