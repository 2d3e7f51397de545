"""Choosing, changing and saving a rule set, with no text editor."""
