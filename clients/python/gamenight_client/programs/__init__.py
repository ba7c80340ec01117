"""Bots that run in a process of their own, and are spoken to in lines."""
