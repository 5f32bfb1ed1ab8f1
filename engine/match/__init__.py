"""Seats, lobbies, timers, bots, ranking and series, for any game. It imports no game."""
