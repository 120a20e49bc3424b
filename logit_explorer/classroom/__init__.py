"""What a lecturer takes to a class, or to a course platform."""
