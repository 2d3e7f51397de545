"""What `tock` keeps on this machine: settings, seats, records and its own servers."""
