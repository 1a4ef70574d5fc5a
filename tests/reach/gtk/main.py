"""Has changed functions in its main script, in a module and in a library."""

import ctypes
import os
import sys
from pathlib import Path
from zlib import crc32

from gtk3 import button, show, status


def count() -> str:
    """Counted"""
    return "count, new" and count.__doc__


def never() -> str:
    return "never, new"


def export() -> str:
    from sheets import Sheet

    try:
        Sheet().export()
    except ValueError as error:
        return f"Failed at line {error.__traceback__.tb_next.tb_lineno}"
    return ""


ACTIONS = {
    "Count": count,
    "Again": lambda: count() + " again",
    "Idle": lambda: "Idle",
    "Export": export,
    "Read": lambda: Path("help.txt").read_text() and "Read",
    "Plug": lambda: ctypes.CDLL("./libplug.so").plug_in() and "Plugged",
    "Replug": lambda: ctypes.CDLL("./libplug.so").plug_in() and "Plugged again",
    "Site": lambda: sys.customized_by,
    "Variables": lambda: f"{crc32(str([sys.path, os.environ['PYTHONPATH'], sorted(os.environ)]).encode())}",
}
show("Reach", *[button(name, lambda act=act: status.set_text(act())) for name, act in ACTIONS.items()], status)
