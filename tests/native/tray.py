"""Goes on without its window, and does not start a second time."""

import sys
from pathlib import Path

from gtk3 import button, frame, show

if Path("~/.started").expanduser().exists():
    sys.exit(3)
Path("~/.started").expanduser().touch()
show("Tray", button("Hide", frame.hide))
