"""The requests that the passing of time makes, and the one timer that a room has for them."""
