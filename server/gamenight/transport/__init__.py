"""Sockets and HTTP. It carries events to the hub and back, and knows no particular game."""
