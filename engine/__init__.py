"""The rules of every game: standard library only, with time and randomness passed in."""
