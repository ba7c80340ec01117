"""What is stored about a room, the facts that change it, and their JSON form."""
