"""The published protocol of Mankomania, with its scenarios and its text for a terminal."""
