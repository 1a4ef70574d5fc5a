"""Its only menu is behind a button."""

from gtk3 import Gtk, button, dialog, doing, say, show, status
from patch import PATCH


def ask():
    dialog("Preferences", True, Gtk.Label(label="Three words" if PATCH else "Two words"))


entry = doing(Gtk.ModelButton(label="Preferences", visible=True), "clicked", ask)
opener = Gtk.MenuButton(tooltip_text="Main Menu", popover=Gtk.Popover(child=entry))
show("Counter", opener, button("Idle", say("Idle")), status)
