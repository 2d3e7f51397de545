"""A table as a player faces it: live, in a lesson or replayed. Nothing here calls a console."""
