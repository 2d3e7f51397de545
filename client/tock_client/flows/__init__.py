"""What happens from one screen to the next, the same on every console."""
