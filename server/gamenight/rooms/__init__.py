"""Seats, tokens, clocks and matchmaking, for any game and any transport."""
