"""The button for counting takes the place of the newest label, and so gets the number by which Qt knew that."""

from patch import PATCH
from PyQt5 import QtWidgets, sip


def go_on():
    if layout.count() == 2:
        layout.addWidget(QtWidgets.QLabel("Waiting"))
        return
    sip.delete(layout.itemAt(2).widget())
    count = QtWidgets.QPushButton("Count")
    count.clicked.connect(lambda: status.setText("Three words" if PATCH else "Two words"))
    layout.addWidget(count)


application = QtWidgets.QApplication([])
window = QtWidgets.QWidget(windowTitle="Counter")
layout = QtWidgets.QVBoxLayout(window)
button, status = QtWidgets.QPushButton("Next"), QtWidgets.QLabel("Ready")
button.clicked.connect(go_on)
layout.addWidget(button)
layout.addWidget(status)
window.show()
application.exec()
