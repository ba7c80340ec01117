"""What a running room knows besides its stored state. A restart loses all of it."""
