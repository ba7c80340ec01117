"""The original byte protocols, as gateways onto the same rooms."""
