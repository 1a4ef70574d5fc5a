"""Starts a daemon that leaves its session and ignores polite signals."""

import subprocess
from functools import cache

from gtk3 import button, say, show, status


@cache
def fork():
    subprocess.run("trap '' HUP INT TERM; setsid sleep 3599 &", shell=True, check=True)


words = {"Run": "Ran", "Stop": "Stopped", "Clear": "Ready", "Check": "Checked"}
show("Forking", button("Fork", fork), *(button(name, say(word)) for name, word in words.items()), status)
