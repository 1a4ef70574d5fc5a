//! A sandbox's X display. It has no window manager, so this does the little that one would.
//!
//! A window may be gone at any moment. So what cannot be read counts as absent, and what cannot be done is left undone.

mod clipboard;
mod input;
mod pixels;
mod tray;

use std::os::unix::net::UnixStream;
use std::path::Path;

use anyhow::Result;
use patchwalk_core::geometry::Rect;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConfigureWindowAux, ConnectionExt, EventMask, InputFocus, MapState, PropMode,
    StackMode, Window, WindowClass,
};
use x11rb::rust_connection::{DefaultStream, RustConnection};
use x11rb::wrapper::ConnectionExt as _;

pub(super) use input::Button;
pub(super) use pixels::Pixels;
pub(super) use tray::open_a_tray;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        AT_SPI_BUS, CLIPBOARD, UTF8_STRING, WM_PROTOCOLS, WM_DELETE_WINDOW, _MOTIF_WM_HINTS, _NET_WM_NAME, _NET_WM_STATE,
        _NET_WM_STATE_MODAL, _NET_WM_WINDOW_TYPE, _NET_WM_WINDOW_TYPE_TOOLTIP, _NET_WM_WINDOW_TYPE_SPLASH,
        _NET_WM_WINDOW_TYPE_NOTIFICATION,
    }
}

/// A window manager would have named these, and an application may ask for one without looking whether it exists.
#[rustfmt::skip]
const USUAL_PROPERTIES: [&str; 16] = [
    "WM_STATE", "_NET_ACTIVE_WINDOW", "_NET_CLIENT_LIST", "_NET_CLIENT_LIST_STACKING", "_NET_CURRENT_DESKTOP",
    "_NET_DESKTOP_GEOMETRY", "_NET_DESKTOP_VIEWPORT", "_NET_FRAME_EXTENTS", "_NET_NUMBER_OF_DESKTOPS", "_NET_SUPPORTED",
    "_NET_SUPPORTING_WM_CHECK", "_NET_WM_DESKTOP", "_NET_WM_ICON", "_NET_WM_PID", "_NET_WM_USER_TIME", "_NET_WORKAREA",
];
/// Toolkits keep helper windows of a pixel or two.
const LEAST_SIZE: u16 = 12;
const MOTIF_SAYS_DECORATIONS: u32 = 2;

pub(super) struct Display {
    connection: RustConnection,
    root: Window,
    atoms: Atoms,
    pub screen: Rect,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct TopLevel {
    pub id: Window,
    pub area: Rect,
    pub title: String,
    /// A menu or a drop-down list.
    pub is_popup: bool,
    pub is_modal: bool,
    /// A window manager would give it a close button.
    pub is_decorated: bool,
}

impl Display {
    /// `root` is where the sandbox's files can be seen.
    pub fn of_sandbox(root: &Path) -> Result<Self> {
        let (stream, _) = DefaultStream::from_unix_stream(UnixStream::connect(root.join("tmp/.X11-unix/X0"))?)?;
        Self::new(RustConnection::connect_to_stream(stream, 0)?)
    }

    pub fn of_this_process() -> Result<Self> {
        Self::new(RustConnection::connect(None)?.0)
    }

    fn new(connection: RustConnection) -> Result<Self> {
        let (atoms, first) = (Atoms::new(&connection)?.reply()?, &connection.setup().roots[0]);
        let screen = Rect::new(0.0, 0.0, first.width_in_pixels.into(), first.height_in_pixels.into());
        Ok(Self { root: first.root, atoms, screen, connection })
    }

    /// The windows that show, from back to front, without tooltips and splash screens.
    pub fn top_levels(&self) -> Vec<TopLevel> {
        let tree = self.connection.query_tree(self.root).ok().and_then(|cookie| cookie.reply().ok());
        let asked =
            tree.iter().flat_map(|tree| &tree.children).map(|id| (*id, self.connection.get_window_attributes(*id)));
        let top_level = |(id, attributes): (Window, Result<x11rb::cookie::Cookie<'_, _, _>, _>)| {
            let attributes: x11rb::protocol::xproto::GetWindowAttributesReply = attributes.ok()?.reply().ok()?;
            let shows = attributes.map_state == MapState::VIEWABLE && attributes.class == WindowClass::INPUT_OUTPUT;
            shows.then(|| self.top_level(id, attributes.override_redirect))?
        };
        Vec::from_iter(asked).into_iter().filter_map(top_level).collect()
    }

    fn top_level(&self, id: Window, is_popup: bool) -> Option<TopLevel> {
        let atoms = &self.atoms;
        let geometry = self.connection.get_geometry(id).ok()?;
        let asked = [
            atoms._NET_WM_NAME,
            AtomEnum::WM_NAME.into(),
            atoms._NET_WM_STATE,
            atoms._NET_WM_WINDOW_TYPE,
            atoms._MOTIF_WM_HINTS,
        ]
        .map(|name| self.connection.get_property(false, id, name, AtomEnum::ANY, 0, 1024));
        let [title, old_title, state, kind, hints] = asked.map(|cookie| cookie.ok()?.reply().ok());
        let title = title.filter(|title| !title.value.is_empty()).or(old_title);
        let [state, kind, hints]: [Vec<Atom>; 3] =
            [state?, kind?, hints?].map(|property| property.value32().into_iter().flatten().collect());
        let place = geometry.reply().ok().filter(|place| place.width.min(place.height) >= LEAST_SIZE)?;
        let passing = [
            atoms._NET_WM_WINDOW_TYPE_TOOLTIP,
            atoms._NET_WM_WINDOW_TYPE_SPLASH,
            atoms._NET_WM_WINDOW_TYPE_NOTIFICATION,
        ];
        Some(TopLevel {
            id,
            area: Rect::new(place.x.into(), place.y.into(), place.width.into(), place.height.into()),
            title: String::from_utf8_lossy(&title?.value).into_owned(),
            is_popup,
            is_modal: state.contains(&atoms._NET_WM_STATE_MODAL),
            is_decorated: !matches!(hints[..], [flags, _, 0, ..] if flags & MOTIF_SAYS_DECORATIONS != 0),
        })
        .filter(|_| !passing.iter().any(|own| kind.contains(own)))
    }

    /// Says where the accessibility bus is. Debian's Qt 5 finds it in no other way.
    pub fn announce_bus(&self, address: &str) {
        let (name, kind) = (self.atoms.AT_SPI_BUS, AtomEnum::STRING);
        let _ = self.connection.change_property8(PropMode::REPLACE, self.root, name, kind, address.as_bytes());
    }

    pub fn name_the_usual_properties(&self) {
        USUAL_PROPERTIES.iter().for_each(|name| drop(self.connection.intern_atom(false, name.as_bytes())));
    }

    /// Brings a window to the front, and gives it the keyboard.
    pub fn activate(&self, window: Window) {
        let _ = self.connection.configure_window(window, &ConfigureWindowAux::new().stack_mode(StackMode::ABOVE));
        let _ = self.connection.set_input_focus(InputFocus::POINTER_ROOT, window, x11rb::CURRENT_TIME);
        self.sync();
    }

    /// Does what the close button of its title bar would.
    pub fn close(&self, window: Window) {
        let request = [self.atoms.WM_DELETE_WINDOW, x11rb::CURRENT_TIME, 0, 0, 0];
        let message = ClientMessageEvent::new(32, window, self.atoms.WM_PROTOCOLS, request);
        let _ = self.connection.send_event(false, window, EventMask::NO_EVENT, message);
        self.sync();
    }

    /// Moves and resizes a window.
    pub fn place(&self, window: Window, area: Rect) {
        let size = ConfigureWindowAux::new().width(area.width as u32).height(area.height as u32);
        let _ = self.connection.configure_window(window, &size.x(area.x as i32).y(area.y as i32));
        self.sync();
    }

    /// Waits until the server has done all that it was asked.
    pub fn sync(&self) {
        let _ = self.connection.get_input_focus().map(|cookie| cookie.reply());
        // The errors about windows that were gone.
        while let Ok(Some(_)) = self.connection.poll_for_event() {}
    }
}
