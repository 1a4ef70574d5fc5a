"""A table whose rows open on a double click and have a context menu. The patch spoils both."""

from gtk3 import Gtk, closer, dialog, doing, holding, item, say, show, status, table
from patch import PATCH

context = holding(Gtk.Menu(), item("Archive", say("Deleted" if PATCH else "Archived")))
context.show_all()
people = doing(table(["Ada"], "Name"), "row-activated", lambda: PATCH or dialog("Person", True, closer("OK")))
people.connect("button-press-event", lambda _, event: event.button == 3 and context.popup_at_pointer(event))
show("Rows", people, status)
