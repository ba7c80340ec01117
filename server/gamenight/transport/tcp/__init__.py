"""The original byte protocols, as listeners onto the same rooms."""
