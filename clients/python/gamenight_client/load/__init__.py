"""Plays real games against a server, and measures it."""
