"""The protocol for other tools, derived from the types that the server validates with."""
