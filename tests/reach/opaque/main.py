"""Python is told to heed no variable, and its helper will not run under a debugger."""

import subprocess

from gtk3 import button, say, show, status


def count() -> str:
    return "Counted, new"


subprocess.run("./wary", check=True)
show("Opaque", button("Count", say(count())), status)
