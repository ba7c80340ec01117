"""How a game meets its clients: events, published protocols, byte codecs and `check` scenarios."""
