"""The game itself. Pure and deterministic: no loop, clock, disk or dice of its own."""
