"""The published protocol of UNO, with its scenarios and its text for a terminal."""
