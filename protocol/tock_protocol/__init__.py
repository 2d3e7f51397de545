"""What both ends of a game of Tock must agree on. Private: see docs/compatibility.md."""
