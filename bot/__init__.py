"""Puzzlehall: the bot around the engine."""
