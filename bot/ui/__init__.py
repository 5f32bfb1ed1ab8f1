"""Screens as plain data. Nothing here awaits, stores or knows discord.py."""
