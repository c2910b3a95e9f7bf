"""Networks written in Paddle. A module here imports no other of this package, so
that an edit exports only its own networks again."""
