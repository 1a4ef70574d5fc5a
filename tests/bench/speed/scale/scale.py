"""Takes a number of labels, a number of lines of text, and the last word of each."""

import sys

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk  # noqa: E402

labels, lines, last = int(sys.argv[1]), int(sys.argv[2]), sys.argv[3]
content = Gtk.Box(orientation=Gtk.Orientation.VERTICAL) if labels else Gtk.TextView(editable=False)
for number in range(labels):
    if number % 20 == 0:
        row = Gtk.Box()
        content.add(row)
    row.add(Gtk.Label(label=last if number + 1 == labels else f"Bin {number}"))
if lines:
    content.get_buffer().set_text(("x" * 49 + "\n") * lines + last)
pane, column = Gtk.ScrolledWindow(vexpand=True), Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
pane.add(content)
column.add(pane)
column.add(Gtk.Button(label="Go"))
window = Gtk.Window(title="Scale", default_width=900, default_height=600)
window.add(column)
window.show_all()
Gtk.main()
