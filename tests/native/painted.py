"""A window in which everything is drawn."""

from gtk3 import Gtk, show

show("Painted", Gtk.DrawingArea(height_request=200))
