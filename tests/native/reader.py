"""Shows at once whether it is patched. In a submenu, it counts with a module of the system's, if that has one."""

import sys

from gtk3 import Gtk, item, menu, menus, show, status
from patch import PATCH

sys.path.append("/usr/share/patchwalk-counter")


def count():
    try:
        import words
    except ImportError:
        status.set_text("Two words")
    else:
        status.set_text(words.count())


bar = menus(menu("Tools", menu("More", item("Count", count))))
show("Reader", bar, Gtk.Label(label="No words" if PATCH else "Some words"), status)
