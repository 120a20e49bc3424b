"""A live poll: what the wall shows, and what a phone shows."""
