"""Finds each event its room: dispatch, the directory, listings and the operator's tools."""
