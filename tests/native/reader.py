"""Shows at once whether it is patched. Behind a check box, it counts with a module of the system's, if that has one."""

import sys

from gtk3 import Gtk, doing, show, status
from patch import PATCH

sys.path.append("/usr/share/patchwalk-counter")


def count():
    try:
        import words
    except ImportError:
        status.set_text("Two words")
    else:
        status.set_text(words.count())


switch = doing(Gtk.CheckButton(label="Count"), "toggled", count)
show("Reader", Gtk.Label(label="No words" if PATCH else "Some words"), switch, status)
