"""The ways to show the game and to take answers. Each has its own drawing, and no rule or flow."""
