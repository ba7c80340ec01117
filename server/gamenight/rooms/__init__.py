"""People, seats, clocks and matchmaking, for any game and any transport.

An event goes one way: `hub` → `room`'s queue → `lifecycle` and `commands` → journal → `tell`.
"""
