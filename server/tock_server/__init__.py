"""The Tock server. Private: programs use its command line and its wire."""
