"""Moves for the seats that no person moves: built-in bots, residents and stand-ins."""
