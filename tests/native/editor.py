"""An editor that needs a document first. The patch names what happens to its commands."""

from gtk3 import button, item, menu, menus, say, show, status
from patch import PATCH

save = item("Save", say("Lost" if PATCH == "wrong save" else "Saved"))
save.set_sensitive(False)
new = item("New", lambda: save.set_sensitive(PATCH != "disabled save"))
sort = button("Sort", lambda: PATCH == "dead sort" or status.set_text("Sorted"))
show("Editor", menus(menu("File", new, save)), sort, button("Clear", say("Ready")), status)
