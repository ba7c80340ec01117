"""The published protocol of tic-tac-toe, with its scenarios and its text for a terminal."""
