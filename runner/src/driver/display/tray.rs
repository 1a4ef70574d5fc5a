//! A system tray, by the freedesktop.org protocol of that name. Each icon gets a window of its own.

use std::thread;

use anyhow::Result;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConfigureWindowAux, ConnectionExt, CreateWindowAux, EventMask, PropMode, Window,
    WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{COPY_DEPTH_FROM_PARENT, COPY_FROM_PARENT, CURRENT_TIME};

use super::{Display, TopLevel};

x11rb::atom_manager! {
    Atoms: AtomsCookie { MANAGER, _NET_SYSTEM_TRAY_OPCODE, _NET_SYSTEM_TRAY_S0, _XEMBED, }
}

const TITLE: &str = "System tray";
const ICON_SIZE: u16 = 32;
const REQUEST_DOCK: u32 = 0;
const EMBEDDED_NOTIFY: u32 = 0;

/// It lasts as long as this process, on a thread and a connection of its own.
pub(in crate::driver) fn open_a_tray() -> Result<()> {
    let display = Display::of_this_process()?;
    let (connection, manager) = (&display.connection, display.new_window()?);
    let atoms = Atoms::new(connection)?.reply()?;
    connection.set_selection_owner(manager, atoms._NET_SYSTEM_TRAY_S0, CURRENT_TIME)?;
    let news = [CURRENT_TIME, atoms._NET_SYSTEM_TRAY_S0, manager, 0, 0];
    let news = ClientMessageEvent::new(32, display.root, atoms.MANAGER, news);
    connection.send_event(false, display.root, EventMask::STRUCTURE_NOTIFY, news)?;
    thread::spawn(move || display.keep_the_tray(atoms));
    Ok(())
}

impl TopLevel {
    pub fn is_a_tray(&self) -> bool {
        self.title == TITLE && self.area.width == f64::from(ICON_SIZE)
    }
}

impl Display {
    fn keep_the_tray(&self, atoms: Atoms) -> Result<()> {
        loop {
            self.connection.flush()?;
            match self.connection.wait_for_event()? {
                Event::ClientMessage(message) if message.type_ == atoms._NET_SYSTEM_TRAY_OPCODE => {
                    if let [_, REQUEST_DOCK, icon, ..] = message.data.as_data32() {
                        self.dock(icon, atoms)?;
                    }
                }
                Event::DestroyNotify(gone) => drop(self.connection.destroy_window(gone.event)),
                _ => {}
            }
        }
    }

    fn dock(&self, icon: Window, atoms: Atoms) -> Result<()> {
        let (connection, frame, size) = (&self.connection, self.new_window()?, u32::from(ICON_SIZE));
        connection.change_property8(PropMode::REPLACE, frame, AtomEnum::WM_NAME, AtomEnum::STRING, TITLE.as_bytes())?;
        connection.reparent_window(icon, frame, 0, 0)?;
        connection.configure_window(icon, &ConfigureWindowAux::new().width(size).height(size))?;
        let welcome = ClientMessageEvent::new(32, icon, atoms._XEMBED, [CURRENT_TIME, EMBEDDED_NOTIFY, 0, frame, 0]);
        connection.send_event(false, icon, EventMask::NO_EVENT, welcome)?;
        connection.map_window(icon)?;
        connection.map_window(frame)?;
        Ok(())
    }

    /// In the top right corner, which an application's windows seldom cover.
    fn new_window(&self) -> Result<Window> {
        let (id, left) = (self.connection.generate_id()?, self.screen.right() as i16 - ICON_SIZE as i16);
        let (size, class) = (ICON_SIZE, WindowClass::INPUT_OUTPUT);
        let looks = CreateWindowAux::new().background_pixel(0).event_mask(EventMask::SUBSTRUCTURE_NOTIFY);
        let (depth, visual) = (COPY_DEPTH_FROM_PARENT, COPY_FROM_PARENT);
        self.connection.create_window(depth, id, self.root, left, 0, size, size, 0, class, visual, &looks)?;
        Ok(id)
    }
}
