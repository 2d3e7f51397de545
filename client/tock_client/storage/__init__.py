"""What `tock` keeps on this machine: settings, seats and records."""
