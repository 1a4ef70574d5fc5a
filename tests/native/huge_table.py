"""GTK 3 keeps a node for each row, so it has no table of two billion. This is far more than is read."""

from gtk3 import scrolled, show, table

show("HugeTable", scrolled(table((f"Line {row}" for row in range(5000)), "Text"), 200))
