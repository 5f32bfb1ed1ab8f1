"""Maze on Discord."""
