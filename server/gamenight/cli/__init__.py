"""The `gamenight` command, a module for each sub-command."""
