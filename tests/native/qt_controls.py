"""Each listener says what it heard, and the patch adds a mark to that. $BINDING is PyQt5 or PyQt6."""

import os
import sys
from importlib import import_module
from pathlib import Path

from patch import PATCH

Qt = import_module(os.environ["BINDING"] + ".QtWidgets")


def heard(what):
    status.setText(what.strip() + ("!" if PATCH else ""))


def saying(widget, signal, what):
    getattr(widget, signal).connect(lambda *given: heard(what(*given) if callable(what) else what))
    return widget


def direction(value):
    heard("slider " + ("up" if value > last[0] else "down"))
    last[0] = value


def choose():
    path, _ = Qt.QFileDialog.getOpenFileName(frame, "Open")
    if path:
        heard(f"opened {Path(path).read_text()}")


application = Qt.QApplication(sys.argv)
frame, status, last = Qt.QMainWindow(windowTitle=Path(sys.argv[1]).name), Qt.QLabel("Ready"), [50]
saying(frame.menuBar().addMenu("File").addAction("Open"), "triggered", "menu item")
tabs, combo, fruit = Qt.QTabWidget(), Qt.QComboBox(), Qt.QListWidget()
for name in ["First", "Second"]:
    tabs.addTab(Qt.QLabel(), name)
combo.addItems(["Red", "Green"])
fruit.addItems(["Apple", "Pear"])
frame.setCentralWidget(Qt.QWidget())
column = Qt.QVBoxLayout(frame.centralWidget())
for row in [
    saying(Qt.QPushButton("Run"), "clicked", "button"),
    saying(Qt.QCheckBox("Bold"), "clicked", "check box"),
    saying(Qt.QRadioButton("Left"), "clicked", "radio button"),
    saying(tabs, "currentChanged", lambda index: f"tab {index}"),
    saying(combo, "textActivated", lambda text: f"choice {text}"),
    saying(fruit, "itemClicked", lambda item: f"list item {item.text()}"),
    Qt.QSlider(value=50, valueChanged=direction),
    saying(saying(Qt.QLineEdit(), "textChanged", lambda text: f"typed {text[:20]}"), "returnPressed", "enter"),
    Qt.QPushButton("Load", clicked=choose),
    status,
]:
    column.addWidget(row)
frame.setFixedSize(400, 600)
frame.show()
application.exec()
