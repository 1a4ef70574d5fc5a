"""The patch removes one label and adds one list item."""

from gtk3 import Gtk, button, say, show, status, table
from patch import PATCH

fruit = table(["Apple", "Mango", "Pear"] if PATCH else ["Apple", "Pear"])
note = Gtk.Box() if PATCH else Gtk.Label(label="Prices include tax")
show("Content", note, button("Order", say("Ordered")), fruit, status)
