"""Redis or Valkey as the store of several servers. Needs the extra `gamenight[redis]`."""
