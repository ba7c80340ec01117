"""The Game Night server. Its modules are internal: docs/compatibility.md lists what is public."""
