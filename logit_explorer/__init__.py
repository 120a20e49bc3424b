"""All that is seen: pictures, the scenes that draw them, their words, and the hosts that show them."""
