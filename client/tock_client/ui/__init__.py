"""The `tock` program. `flows` decide what happens; `screen` and `plain` show it."""
