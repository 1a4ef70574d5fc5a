"""Asks in its own window whether to print."""

from pathlib import Path

from gtk3 import Gtk, button, column, holding, item, menu, menus, show, status
from patch import PATCH


def write():
    (Path.home() / "page.txt").write_text("Three words" if PATCH else "Two words")
    turn_to(0)


def turn_to(page):
    pages.set_visible_child(pages.get_children()[page])


question = column(button("Cancel", lambda: turn_to(0)), button("Print", write))
pages = holding(Gtk.Stack(), status, question)
show("Counter", menus(menu("File", item("Print", lambda: turn_to(1)))), pages)
