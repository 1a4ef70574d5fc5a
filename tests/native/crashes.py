"""Save goes wrong in the way that the patch names."""

import time

from gtk3 import button, say, show, status
from patch import PATCH


def save():
    if PATCH == "exception":
        raise RuntimeError("no document")
    if PATCH == "hang":
        time.sleep(3600)


if PATCH == "no start":
    raise RuntimeError("the settings are unreadable")
show("Crashes", button("Save", save), button("Check", say("Checked")), status)
