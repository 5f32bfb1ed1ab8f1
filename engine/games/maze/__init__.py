"""Maze: race through several floors to the exit."""
