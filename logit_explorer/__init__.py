"""All that is seen: pictures, the scenes that draw them, their words, and their hosts."""
