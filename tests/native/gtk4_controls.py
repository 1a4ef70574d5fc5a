"""Each listener says what it heard, and the patch adds a mark to that."""

import sys
from pathlib import Path

import gi
from patch import PATCH

gi.require_version("Gtk", "4.0")
from gi.repository import Gio, GLib, Gtk  # noqa: E402


def heard(what):
    status.set_text(what.strip() + ("!" if PATCH else ""))


def saying(widget, signal, what):
    widget.connect(signal, lambda *_: heard(what() if callable(what) else what))
    return widget


def choose():
    def answer(_, response):
        if response == Gtk.ResponseType.ACCEPT:
            heard(f"opened {Path(chooser.get_file().get_path()).read_text()}")
        chooser.destroy()

    chooser = Gtk.FileChooserDialog(title="Open", transient_for=frame, modal=True)
    chooser.add_buttons("Cancel", Gtk.ResponseType.CANCEL, "Open", Gtk.ResponseType.ACCEPT)
    chooser.set_default_response(Gtk.ResponseType.ACCEPT)
    chooser.connect("response", answer)
    chooser.present()


Gtk.init()
frame = Gtk.Window(title=Path(sys.argv[1]).name, decorated=False, default_width=400)
status, actions, commands = Gtk.Label(label="Ready"), Gio.SimpleActionGroup(), Gio.Menu()
actions.add_action(saying(Gio.SimpleAction(name="open"), "activate", "menu item"))
frame.insert_action_group("own", actions)
commands.append("Open", "own.open")
field, load = Gtk.Entry(), Gtk.Button(label="Load")
load.connect("clicked", lambda _: choose())
column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
for row in [
    Gtk.MenuButton(label="File", menu_model=commands),
    saying(Gtk.Button(label="Run"), "clicked", "button"),
    saying(Gtk.CheckButton(label="Bold"), "toggled", "check box"),
    saying(saying(field, "changed", lambda: f"typed {field.get_text()[:20]}"), "activate", "enter"),
    load,
    status,
]:
    column.append(row)
frame.set_child(column)
frame.present()
GLib.MainLoop().run()
