"""Saves what can be saved of a damaged database. A sound one needs none of this."""
