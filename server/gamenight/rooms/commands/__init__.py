"""All that can be asked of a room, each declared once with its terms and its decision."""
