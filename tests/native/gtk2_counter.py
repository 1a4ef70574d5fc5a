"""The counter in GTK 2, for which Python has no bindings any more."""

from ctypes import CDLL, CFUNCTYPE, c_void_p

from patch import PATCH

gtk = CDLL("libgtk-x11-2.0.so.0")


def make(name, *arguments):
    function = getattr(gtk, name)
    function.restype = c_void_p
    return c_void_p(function(*arguments))


gtk.gtk_init(None, None)
window, column = make("gtk_window_new", 0), make("gtk_vbox_new", 0, 4)
bar, status = make("gtk_menu_bar_new"), make("gtk_label_new", b"Ready to count")
holder = bar
for name in [b"Tools", b"Words"]:
    entry, menu = make("gtk_menu_item_new_with_label", name), make("gtk_menu_new")
    gtk.gtk_menu_item_set_submenu(entry, menu)
    gtk.gtk_container_add(holder, entry)
    holder = menu
item = make("gtk_menu_item_new_with_label", b"Count")
count = CFUNCTYPE(None)(lambda: gtk.gtk_label_set_text(status, b"Three words" if PATCH else b"Two words"))
gtk.g_signal_connect_data(item, b"activate", count, None, None, 0)
for parent, child in [(window, column), (column, bar), (holder, item), (column, status)]:
    gtk.gtk_container_add(parent, child)
gtk.gtk_window_set_title(window, b"Counter")
gtk.gtk_widget_show_all(window)
gtk.gtk_main()
