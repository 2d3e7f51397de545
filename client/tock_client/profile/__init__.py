"""What `tock` keeps on this machine: settings, seats, records and compiled translations."""
