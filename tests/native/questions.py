"""Dialogs that block until they are answered, and a button that is scrolled out of view."""

from pathlib import Path

from gtk3 import Gtk, button, choose, column, frame, scrolled, show, status


def confirm():
    question = Gtk.MessageDialog(transient_for=frame, title="Delete", text="Really?", buttons=Gtk.ButtonsType.YES_NO)
    answers = {Gtk.ResponseType.YES: "Deleted", Gtk.ResponseType.NO: "Kept"}
    status.set_text(answers.get(question.run(), "Unanswered"))
    question.destroy()


def open_file():
    path = choose(Gtk.FileChooserAction.OPEN, "Open")
    status.set_text(f"Opened {Path(path).name}" if path else "Not opened")


def far():
    status.set_text("Clicked in view" if scroller.get_vadjustment().get_value() > 1900 else "Clicked unseen")


scroller = scrolled(column(Gtk.Box(height_request=2000), button("Far down", far)))
show("Questions", button("Delete", confirm), button("Open", open_file), scroller, status)
