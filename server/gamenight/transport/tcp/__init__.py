"""The original byte protocols, onto the same rooms."""
