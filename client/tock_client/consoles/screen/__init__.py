"""The full-screen console, on prompt-toolkit."""
