"""From a link or a visitor's events to the next frame. It knows scenes, and no host."""
