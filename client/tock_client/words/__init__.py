"""The game in the player's language."""
