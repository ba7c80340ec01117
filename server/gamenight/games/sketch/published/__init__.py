"""The published protocol of Relay Sketch, with its scenarios and its text for a terminal."""
