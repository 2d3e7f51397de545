"""What `tock` and `tock-server` share as programs. Only here does this package touch a file."""
