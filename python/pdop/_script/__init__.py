"""Working on the IR from Python. The public names are those of `pdop`."""
