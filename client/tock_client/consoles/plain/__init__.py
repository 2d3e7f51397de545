"""The console that goes a line at a time, for screen readers and pipes."""
