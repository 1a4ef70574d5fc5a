"""Stores its settings as it quits. The patch changes their format, and cannot read the old one."""

from pathlib import Path

from gtk3 import Gtk, button, doing, frame, say, show, status
from patch import PATCH


def store():
    FILE.write_text(str(int(wrap.get_active())) if PATCH else "yes" if wrap.get_active() else "")


FILE = Path("~/.wrap").expanduser()
stored = FILE.read_text() if FILE.exists() else ""
wrap = Gtk.CheckButton(label="Wrap", active=bool(int(stored or 0) if PATCH else stored))
doing(frame, "delete-event", store).set_decorated(True)
frame.set_resizable(False)
agree = button("Agree", lambda: agree.hide())
welcome = [agree] if Path("/tmp/welcome").exists() and not FILE.exists() else []
show("Settings", wrap, button("Run", say("Ran")), *welcome, status)
