"""Two exports behind dialogs that refuse once an option has been touched. The patch spoils the second."""

from pathlib import Path

from gtk3 import Gtk, button, choose, dialog, show
from patch import PATCH


def options(name, content):
    def confirm():
        is_untouched = points.get_active()
        points.get_toplevel().destroy()
        path = is_untouched and choose(Gtk.FileChooserAction.SAVE, "Save")
        if path:
            Path(f"{path}.{name.lower()}").write_text(content)

    points = Gtk.CheckButton(label="Points", active=True)
    dialog(name, True, points, button("OK", confirm))


kml = button("KML", lambda: options("KML", "north" if PATCH else "south"))
show("Tracks", button("GPX", lambda: options("GPX", "east")), kml)
