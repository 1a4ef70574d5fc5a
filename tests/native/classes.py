"""An event of each class, and a button that notices a click behind the modal dialog."""

from gtk3 import Gtk, button, closer, dialog, item, menu, menus, say, show, status


def is_open(title):
    return any(window.get_title() == title and window.get_visible() for window in Gtk.Window.list_toplevels())


def options():
    dialog("Options", True, button("Apply", say("Applied")), closer("OK"))


def find():
    if not is_open("Find"):
        dialog("Find", False, button("Next", say("Found")))


run = button("Run", lambda: status.set_text("Ran behind the dialog" if is_open("Options") else "Ran"))
show("Classes", menus(menu("Tools", item("Options", options), item("Find", find))), run, status)
