"""Pure functions from what is known to a grid of characters."""
