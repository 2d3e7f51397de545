"""Tables: who sits where, whose move it is, and what each of them is told."""
