"""Needs a system bus and a service, which has a toolkit too. The patched one crashes."""

import os
import sys

from gtk3 import Gtk, button, show
from patch import PATCH

from gi.repository import Gio  # isort: skip

NAME = "org.example.Store"

if "--service" in sys.argv:
    Gio.bus_own_name(Gio.BusType.SESSION, NAME, 0, None, None, None)
    Gtk.main()

Gio.bus_get_sync(Gio.BusType.SYSTEM)
Gio.bus_get_sync(Gio.BusType.SESSION).call_sync(NAME, "/", "org.freedesktop.DBus.Peer", "Ping", None, None, 0, -1)
show("Served", button("Count", lambda: PATCH and os.abort()))
