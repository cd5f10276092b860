"""What an instructor writes in `solutions/`, and the course folder that holds it."""
