"""What follows a commit: connections take their places, and hear what has happened."""
