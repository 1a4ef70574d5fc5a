"""A fault behind a menu, a dialog and a tab."""

from gtk3 import Gtk, button, closer, dialog, holding, item, menu, menus, say, show, status
from patch import PATCH


def options():
    cache = Gtk.Entry(text="full", editable=False)
    clear = button("Clear cache", lambda: cache.set_text("corrupt" if PATCH else "empty"))
    tabs = Gtk.Notebook()
    tabs.append_page(Gtk.CheckButton(label="Autosave"), Gtk.Label(label="General"))
    tabs.append_page(holding(Gtk.Box(), clear, Gtk.Label(label="Cache"), cache), Gtk.Label(label="Advanced"))
    dialog("Options", True, tabs, closer("OK"))


tools = menu("Tools", item("Check", say("Checked")), item("Options", options))
show("Nested", menus(tools), button("Run", say("Ran")), status)
