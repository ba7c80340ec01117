"""Runs `gamenight` as if the libraries had lost a shortcut's hooks: without.py NAME serve ..."""

import sys

from gamenight.cli.main import main
from gamenight.transport.socketio.hooks import SHORTCUTS

SHORTCUTS[sys.argv.pop(1)] += ("socket.gone",)
main()
