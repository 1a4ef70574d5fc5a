"""Shows a bare picture for a while, and then its window."""

from gtk3 import GLib, Gtk, button, column, frame, holding, say, status
from patch import PATCH

splash = holding(Gtk.Window(title="", decorated=False), Gtk.DrawingArea(width_request=200, height_request=100))
splash.show_all()
frame.add(column(button("Count", say("Three words" if PATCH else "Two words")), status))
GLib.timeout_add(2500, lambda: (frame.show_all(), splash.destroy()) and False)
Gtk.main()
