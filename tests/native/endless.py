"""Two buttons that bring up new controls for ever."""

from calendar import month_name
from itertools import count

from gtk3 import Gtk, button, column, scrolled, show


def add_row():
    rows.add(Gtk.CheckButton(label=f"Row {len(rows.get_children()) + 1}", visible=True))


def next_month():
    year, month = divmod(next(months), 12)
    calendar.foreach(Gtk.Widget.destroy)
    calendar.add(button(f"{month_name[month + 1]} {year}", next_month))
    calendar.show_all()


rows, calendar, months = column(), column(), count(2020 * 12)
show("Endless", button("Add row", add_row), scrolled(rows), button("Next month", next_month), calendar)
