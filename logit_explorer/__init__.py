"""All that is seen: the frame, the stage, the scenes and their words."""
