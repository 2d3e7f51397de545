"""The record of a finished game, and its text form: a `*.tock` file."""
