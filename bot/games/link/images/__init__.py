"""Images of Link: a board, and the examples in `/help`."""
