"""walk.py TIMES COMMAND: reads with pyatspi what a snapshot reads, and leaves out what a snapshot leaves out."""

import json
import os
import subprocess
import sys
import time

import pyatspi

ITEMS = {pyatspi.ROLE_MENU_ITEM, pyatspi.ROLE_CHECK_MENU_ITEM, pyatspi.ROLE_RADIO_MENU_ITEM}
HOLDERS = {pyatspi.ROLE_MENU, pyatspi.ROLE_MENU_ITEM, pyatspi.ROLE_COMBO_BOX}
TEXTS = {pyatspi.ROLE_TEXT, pyatspi.ROLE_ENTRY, pyatspi.ROLE_SPIN_BUTTON}


def walk(widget, is_in_menu):
    role, states = widget.getRole(), widget.getState()
    facts = [role, states]
    shows = states.contains(pyatspi.STATE_SHOWING)
    if not (shows or is_in_menu):
        return [facts]
    interfaces = widget.get_interfaces()
    facts += [widget.name, widget.description]
    if shows and "Component" in interfaces:
        facts.append(widget.queryComponent().getExtents(pyatspi.DESKTOP_COORDS))
    if role in TEXTS and "Text" in interfaces:
        facts.append(widget.queryText().getText(0, -1))
    if role in ITEMS and "Action" in interfaces:
        facts.append(widget.queryAction().getKeyBinding(0))
    children = [child for child in widget if child]
    return [facts] + [inner for child in children for inner in walk(child, is_in_menu or role in HOLDERS)]


def windows():
    return [window for application in pyatspi.Registry.getDesktop(0) if application for window in application]


windows()
process = subprocess.Popen(sys.argv[2], env={**os.environ, "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1"})
while not windows():
    time.sleep(0.1)
time.sleep(1)
milliseconds = []
for _ in range(int(sys.argv[1])):
    began = time.perf_counter()
    objects = sum(len(walk(window, False)) for window in windows())
    milliseconds.append(1000 * (time.perf_counter() - began))
print(json.dumps({"objects": objects, "milliseconds": milliseconds}))
process.kill()
