"""A clock, a random token and a gauge. The patch names those whose label also has a real change."""

from datetime import datetime
from random import randrange
from uuid import uuid4

from gtk3 import Gtk, button, show
from patch import PATCH


def refresh():
    clock.set_text(f"{'Failed' if 'clock' in PATCH else 'Saved'} at {datetime.now():%H:%M:%S.%f}")
    token.set_text(f"Session {uuid4()} is {'closed' if 'token' in PATCH else 'open'}")
    gauge.set_text(f"Memory: {randrange(9973)} kB {'used' if 'gauge' in PATCH else 'free'}")


clock, token, gauge = (Gtk.Label(ellipsize=3, width_chars=60) for _ in range(3))
refresh()
show("VolatileText", clock, button("Refresh", refresh), token, Gtk.CheckButton(label="Remember"), gauge)
