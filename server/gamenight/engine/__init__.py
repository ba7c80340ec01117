"""Runs what the kit declares: `game` plays one move, and `match` drives a whole match."""
