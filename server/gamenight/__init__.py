"""The Game Night server. Only `kit` is public; see docs/develop/compatibility.md."""
