"""Finished games, worked out from their records alone."""
