"""The least that can regress."""

from gtk3 import button, say, show, status
from patch import PATCH

show("Counter", button("Count", say("Three words" if PATCH else "Two words")), status)
