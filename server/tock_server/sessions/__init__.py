"""Who is speaking on a connection, and what each of their requests does."""
