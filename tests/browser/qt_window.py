"""A window of Qt 5's browser, which is Chromium 87. The system's Python runs this."""

from PyQt5.QtCore import QUrl
from PyQt5.QtWebEngineWidgets import QWebEnginePage, QWebEngineProfile, QWebEngineView
from PyQt5.QtWidgets import QApplication

if __name__ == "__main__":
    application = QApplication(["television"])
    window = QWebEngineView()
    # A profile with no name keeps nothing on disk.
    window.setPage(QWebEnginePage(QWebEngineProfile(window), window))
    window.resize(1280, 720)
    window.loadFinished.connect(lambda _: print("The window is open", flush=True))
    window.load(QUrl("about:blank"))
    window.show()
    application.exec_()
