"""The games as text, and `gamenight play`."""
