"""What the GTK 3 applications share."""

import gi

gi.require_versions({"Gdk": "3.0", "Gtk": "3.0"})
from gi.repository import Gdk, GLib, Gtk  # noqa: E402

__all__ = ["Gdk", "GLib", "Gtk"]

# With no close button, an application has only the events that it declares.
frame = Gtk.Window(decorated=False)
frame.connect("destroy", Gtk.main_quit)
status = Gtk.Label(label="Ready")


def show(title, *rows):
    frame.set_title(title)
    frame.set_default_size(400, 100)
    frame.add(column(*rows))
    frame.show_all()
    Gtk.main()


def column(*rows):
    return holding(Gtk.Box(orientation=Gtk.Orientation.VERTICAL), *rows)


def holding(container, *children):
    for child in children:
        container.add(child)
    return container


def scrolled(child, height=60):
    return holding(Gtk.ScrolledWindow(min_content_height=height), child)


def dialog(title, modal, *rows):
    window = Gtk.Dialog(title=title, transient_for=frame, modal=modal)
    holding(window.get_content_area(), *rows)
    window.move(500, 100)
    window.show_all()


def doing(widget, signal, action):
    widget.connect(signal, lambda *_: action() and None)
    return widget


def button(name, action):
    return doing(Gtk.Button(label=name), "clicked", action)


def closer(name):
    own = button(name, lambda: own.get_toplevel().destroy())
    return own


def item(name, action):
    return doing(Gtk.MenuItem(label=name), "activate", action)


def menu(name, *items):
    return Gtk.MenuItem(label=name, submenu=holding(Gtk.Menu(), *items))


def menus(*entries):
    return holding(Gtk.MenuBar(), *entries)


def say(text):
    return lambda: status.set_text(text)


def table(rows, header=None):
    store = Gtk.ListStore(str)
    for row in rows:
        store.append([row])
    view = Gtk.TreeView(model=store, headers_visible=header is not None, enable_search=False)
    view.append_column(Gtk.TreeViewColumn(header or "", Gtk.CellRendererText(), text=0))
    return view


def choose(action, verb):
    chooser = Gtk.FileChooserDialog(title=verb, transient_for=frame, action=action)
    chooser.add_buttons("Cancel", Gtk.ResponseType.CANCEL, verb, Gtk.ResponseType.ACCEPT)
    chooser.set_default_response(Gtk.ResponseType.ACCEPT)
    path = chooser.get_filename() if chooser.run() == Gtk.ResponseType.ACCEPT else None
    chooser.destroy()
    return path
