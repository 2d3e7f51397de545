"""A table as a player faces it, whether live, in a lesson or replayed, on either console."""
