"""Says what it was given, and has a command that only a selection enables."""

from gtk3 import Gdk, Gtk, button, doing, frame, item, menu, menus, say, scrolled, show, status


def describe():
    text = note.props.text
    length.set_text("Empty" if not text else "Long" if len(text) > 255 else "Plain" if text.isascii() else "Foreign")


def resized(_window, event):
    if (event.width < 400) != is_narrow[0]:
        is_narrow[0] = event.width < 400
        status.set_text("Narrow" if is_narrow[0] else "Ready")


note, length, is_narrow = Gtk.TextBuffer(text="Tea"), Gtk.Label(label="Untouched"), [False]
quote = button("Quote", say("Quoted"))
note.bind_property("has-selection", quote, "sensitive", 2)
doing(note, "changed", describe)
area = Gtk.DrawingArea(height_request=60)
area.add_events(Gdk.EventMask.BUTTON_PRESS_MASK | Gdk.EventMask.BUTTON1_MOTION_MASK | Gdk.EventMask.SCROLL_MASK)
doing(doing(area, "motion-notify-event", say("Dragged")), "scroll-event", say("Scrolled"))
keys, save = Gtk.AccelGroup(), item("Save", say("Saved"))
save.add_accelerator("activate", keys, *Gtk.accelerator_parse("<Control>s"), Gtk.AccelFlags.VISIBLE)
frame.add_accel_group(keys)
frame.set_decorated(True)
frame.connect("configure-event", resized)
view = Gtk.TextView(buffer=note)
bar = menus(menu("File", save, item("Revert", say("Ready"))))
show("Gestures", bar, scrolled(view), quote, length, area, status)
