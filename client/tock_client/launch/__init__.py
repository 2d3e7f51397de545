"""What belongs to the process: commands, loops, signals, standard streams and children."""
