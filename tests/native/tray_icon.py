"""Has no window until the item of its tray icon's menu is chosen."""

from gtk3 import Gtk, column, frame, holding, item, status
from patch import PATCH


def count():
    status.set_text("Three words" if PATCH else "Two words")
    frame.show_all()


frame.add(column(status))
menu = holding(Gtk.Menu(), item("Count", count))
menu.show_all()
icon = Gtk.StatusIcon(icon_name="edit-find")
icon.connect("popup-menu", lambda _, button, time: menu.popup(None, None, None, None, button, time))
Gtk.main()
