"""Pillars on Discord."""
