"""The chance of winning, and what a choice or a deal does to it: hints and reviews."""
