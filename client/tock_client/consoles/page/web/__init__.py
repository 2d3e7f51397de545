"""HTTP and WebSockets, and the guards that keep a guest a guest."""
