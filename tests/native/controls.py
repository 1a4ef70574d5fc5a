"""Each listener says what it heard, and the patch adds a mark to that."""

from gtk3 import Gtk, button, doing, frame, item, menu, menus, scrolled, show, status, table
from patch import PATCH


def heard(what):
    status.set_text(what.strip() + ("!" if PATCH else ""))


def hear(what):
    return lambda: heard(what)


def direction(name, gauge):
    last = [gauge.get_value()]

    def changed():
        heard(name + (" up" if gauge.get_value() > last[0] else " down"))
        last[0] = gauge.get_value()

    return doing(gauge, "value-changed", changed)


tabs = Gtk.Notebook()
for name in ["First", "Second"]:
    tabs.append_page(Gtk.Box(), Gtk.Label(label=name))
tabs.connect("switch-page", lambda _tabs, _page, index: frame.get_mapped() and heard(f"tab {index}"))
combo = Gtk.ComboBoxText()
for name in ["Red", "Green"]:
    combo.append_text(name)
doing(combo, "changed", lambda: heard(f"choice {combo.get_active_text()}"))
fruit = table(["Apple", "Pear"])
doing(fruit, "cursor-changed", lambda: heard(f"list item {fruit.get_model()[fruit.get_cursor()[0]][0]}"))
store = Gtk.TreeStore(str)
store.append(store.append(None, ["Root"]), ["Leaf"])
tree = Gtk.TreeView(model=store, headers_visible=False, enable_search=False)
tree.append_column(Gtk.TreeViewColumn("", Gtk.CellRendererText(), text=0))
doing(doing(tree, "row-expanded", hear("expanded")), "row-collapsed", hear("collapsed"))
field = Gtk.Entry()
doing(doing(field, "changed", lambda: heard(f"typed {field.get_text()[:20]}")), "activate", hear("enter"))
slider = Gtk.Scale(adjustment=Gtk.Adjustment(value=50, upper=100), draw_value=False)
spinner = Gtk.SpinButton(adjustment=Gtk.Adjustment(value=50, upper=100))
show(
    "Controls",
    menus(menu("File", item("Open", hear("menu item")), menu("Recent", item("Letter", hear("submenu item"))))),
    button("Run", hear("button")),
    doing(Gtk.CheckButton(label="Bold"), "clicked", hear("check box")),
    doing(Gtk.RadioButton(label="Left"), "clicked", hear("radio button")),
    tabs,
    combo,
    fruit,
    scrolled(tree),
    direction("slider", slider),
    direction("spinner", spinner),
    field,
    status,
)
