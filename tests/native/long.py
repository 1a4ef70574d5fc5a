"""A window with more than is read as widgets. The patch spoils what comes last, and the bold type of a text."""

from gtk3 import Gtk, show
from patch import PATCH

lines = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
for number in range(205):
    lines.add(Gtk.Label(label=f"Line {number}"))
if not PATCH:
    lines.add(Gtk.Button(label="Apply"))

rows = Gtk.ListStore(str, str)
for row in [("Tea", "1")] * 40 + [("Total", "NaN" if PATCH else "40")]:
    rows.append(row)
table = Gtk.TreeView(model=rows)
for column, title in enumerate(["Item", "Cups"]):
    table.append_column(Gtk.TreeViewColumn(title, Gtk.CellRendererText(), text=column))

letter = Gtk.TextView(editable=False)
text = letter.get_buffer()
text.set_text("Dear harbour master")
if not PATCH:
    text.apply_tag(text.create_tag(weight=700), text.get_start_iter(), text.get_iter_at_offset(4))

show("Long", letter, *(Gtk.ScrolledWindow(child=part, min_content_height=400) for part in (lines, table)))
