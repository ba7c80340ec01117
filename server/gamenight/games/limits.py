"""What the built-in games hold to alike."""

MOST_EVENTS = 500
"""In one view. Without a bound, a replay could cost its length squared."""
