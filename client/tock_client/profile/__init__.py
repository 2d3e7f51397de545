"""One player's settings, seats and records: in a folder, or in memory."""
