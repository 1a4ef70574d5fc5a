"""The patch turns check items into plain ones, and opens no palette, so that closing the window ends it."""

from gtk3 import Gtk, button, doing, frame, menu, menus, say, show, status
from patch import PATCH


def palette():
    if not PATCH and not others:
        others.append(Gtk.Window(title="Palette", decorated=False, child=Gtk.Label(label="Colours")))
        others[0].connect("delete-event", lambda *_: True)
        others[0].move(500, 100)
        others[0].show_all()


def close():
    frame.hide() if others else Gtk.main_quit()


others, kind = [], Gtk.MenuItem if PATCH else Gtk.CheckMenuItem
view = menu("View", *(doing(kind(label=name), "activate", say(name)) for name in ["Wrap", "Ruler", "Grid"]))
show("Marks", menus(view), button("Palette", palette), button("Quit", close), status)
