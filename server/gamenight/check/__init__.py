"""`gamenight check`: plays scripted matches against a client, and judges what it sends."""
