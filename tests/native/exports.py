"""Puts its document out in every way. Its windows are the same whatever the patch does to that."""

import subprocess
import sys
from datetime import datetime
from pathlib import Path

from gtk3 import Gdk, Gtk, button, choose, item, menu, menus, show
from patch import PATCH


def export(content):
    path = choose(Gtk.FileChooserAction.SAVE, "Save")
    if path:
        Path(path).write_text(f"# {datetime.now():%Y-%m-%dT%H:%M:%S} {datetime.now():%H.%M.%S.%f} written\n{content}")


def print_out():
    if PATCH == "no printer":
        text = "There is a problem with the selected printer."
        error = Gtk.MessageDialog(message_type=Gtk.MessageType.ERROR, text=text, buttons=Gtk.ButtonsType.OK)
        error.run()
        error.destroy()
    else:
        subprocess.run(["lpr"], input=spoiled("print"), text=True, check=True)


def spoiled(way):
    return document.replace("12.50", "12") if way in PATCH.split() else document


document = Path(sys.argv[1]).read_text()
clipboard = Gtk.Clipboard.get(Gdk.SELECTION_CLIPBOARD)
file = menu("File", item("Export", lambda: export(spoiled("export"))), item("Print", print_out))
backup = button("Back up", lambda: Path("~/backup.txt").expanduser().write_text(document))
copy = button("Copy", lambda: clipboard.set_text(spoiled("copy"), -1))
lock = button("Lock", lambda: Path("/tmp/lock").write_text("open" if "lock" in PATCH else "locked"))
discard = button("Discard", lambda: "delete" in PATCH and Path(sys.argv[1]).unlink(missing_ok=True))
show("Exports", menus(file), backup, copy, lock, discard, Gtk.Label(label=Path(sys.argv[1]).name))
