"""Socket.IO: the one package that uses private members of its libraries."""
