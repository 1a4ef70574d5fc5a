"""Faults that only the eye sees, among differences that nobody would."""

import cairo

from gtk3 import Gdk, Gtk, button, say, show, status
from patch import PATCH

FAULTS = PATCH == "faults"


def drawing(name, row, paint):
    area = Gtk.DrawingArea(width_request=160, height_request=40)
    area.get_accessible().set_name(name)
    area.connect("draw", lambda _, pen: paint(pen) or pen.fill())
    board.put(area, 0, 40 * row)


def write(text):
    return lambda pen: pen.set_font_size(14) or pen.move_to(10 + FAULTS / 2, 24 + FAULTS / 2) or pen.text_path(text)


board = Gtk.Fixed()
drawing("Offset", 0, write("Total 1380"))
drawing("Digit", 1, write("Total 1310" if FAULTS else "Total 1380"))
drawing("Chart", 2, lambda pen: pen.rectangle(10, 10, 0 if FAULTS else 80, 20))
drawing("Caret", 3, lambda pen: pen.rectangle(30, 10, 0 if FAULTS else 1, 14))
icon = cairo.ImageSurface(cairo.FORMAT_ARGB32, 16, 16)
pen = cairo.Context(icon)
pen.rectangle(*((6, 0, 4, 16) if FAULTS else (0, 6, 16, 4)))
pen.fill()
save = button("Save", say("Saved"))
save.set_properties(image=Gtk.Image.new_from_pixbuf(Gdk.pixbuf_get_from_surface(icon, 0, 0, 16, 16)), always_show_image=True)
board.put(save, 200, 0)
board.put(Gtk.Label(label="Amount due today", ellipsize=3, max_width_chars=1, width_request=60 if FAULTS else 180), 200, 40)
board.put(Gtk.Label(label="Name"), 200, 80)
board.put(Gtk.Label(label="Street"), 200, 84 if FAULTS else 110)
board.put(status, 200, 160)
if PATCH == "theme":
    style = Gtk.CssProvider()
    style.load_from_data(b"window { background: orange; }")
    Gtk.StyleContext.add_provider_for_screen(Gdk.Screen.get_default(), style, 800)
show("Looks", board)
