"""A window of Qt 5's browser, which is Chromium 87. The system's Python runs this.

It presses the keys that a line of its input names, since its DevTools never deliver one.
"""

import sys

from PyQt5.QtCore import QSocketNotifier, Qt, QUrl
from PyQt5.QtTest import QTest
from PyQt5.QtWebEngineWidgets import QWebEnginePage, QWebEngineProfile, QWebEngineView
from PyQt5.QtWidgets import QApplication


def press_keys():
    if not (line := sys.stdin.readline()):
        application.quit()
    for name in line.split():
        QTest.keyClick(window.focusProxy(), getattr(Qt, f"Key_{name}"))


if __name__ == "__main__":
    application = QApplication(["television"])
    window = QWebEngineView()
    # A profile with no name keeps nothing on disk.
    window.setPage(QWebEnginePage(QWebEngineProfile(window), window))
    window.resize(1280, 720)
    window.loadFinished.connect(lambda _: print("The window is open", flush=True))
    window.load(QUrl("about:blank"))
    keys = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Read)
    keys.activated.connect(press_keys)
    window.show()
    application.exec_()
