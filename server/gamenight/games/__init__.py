"""Rules and event formats. Nothing here does I/O, reads a clock or uses global randomness."""
