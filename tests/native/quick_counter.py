"""The counter in Qt Quick."""

from patch import PATCH
from PyQt5.QtGui import QGuiApplication
from PyQt5.QtQml import QQmlApplicationEngine

QML = """
import QtQuick 2.15
import QtQuick.Controls 2.15
ApplicationWindow {
    visible: true; title: "Counter"; width: 400; height: 100; flags: Qt.FramelessWindowHint
    Column {
        Button { text: "Count"; onClicked: status.text = words }
        Label { id: status; text: "Ready"; width: 200 }
    }
}
"""
application, engine = QGuiApplication([]), QQmlApplicationEngine()
engine.rootContext().setContextProperty("words", "Three words" if PATCH else "Two words")
engine.loadData(QML.encode())
application.exec()
