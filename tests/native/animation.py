"""A drawer that slides for 0.3 s, and spinners that never stop."""

from itertools import cycle

from gtk3 import GLib, Gtk, button, show


def slide(end):
    places = iter([*range(10, 100, 10), 0])

    def advance():
        place = next(places)
        drawer.set_margin_start(place)
        drawer.set_text("Sliding" if place else end)
        return place > 0

    GLib.timeout_add(30, advance)


drawer, spinner, signs = Gtk.Label(label="Closed", xalign=0), Gtk.Label(label="|"), cycle("/-+|")
GLib.timeout_add(70, lambda: spinner.set_text(next(signs)) or True)
show("Animation", button("Open", lambda: slide("Open")), drawer, button("Shut", lambda: slide("Closed")), spinner)
